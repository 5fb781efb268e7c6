#pragma once

#include <cstddef>

/// What the worker of basiscope.html calls. web/src/page/protocol.ts has the other side.
namespace basiscope {

/// Takes the answer.
using BrowserWrite = void (*)(const char* bytes, std::size_t size);
using BrowserProgress = void (*)(double share, const char* file);

/// Answers a question in JSON, on the one session of this process. Returns false if it wrote a refusal, which
/// is empty for lack of memory.
extern "C" bool basiscope_ask(const char* question, BrowserWrite write, BrowserProgress progress);

}  // namespace basiscope
