#include "read/bytes/left_out.hpp"

namespace basiscope {
namespace {

struct OpenLeftOut {
  Phrase why;
  Stream operator()() const { return memory_stream(std::make_shared<const std::string>()); }
};

}  // namespace

Source left_out(std::string name, Phrase why) {
  return {.name = std::move(name), .open = OpenLeftOut{why}};
}

const Phrase* why_left_out(const Source& file) {
  const auto* const open = file.open.target<OpenLeftOut>();
  return open != nullptr ? &open->why : nullptr;
}

Source left_out_as_hidden(std::string name) {
  return left_out(std::move(name), say("it is hidden, or belongs to Office or the operating system"));
}

}  // namespace basiscope
