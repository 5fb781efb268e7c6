#pragma once

#include <string>
#include <string_view>

namespace basiscope {

/// The letters and digits of `text`, so that two spellings of a heading compare equal: "DURACION (seg)" and
/// "Duración(seg.)", or "Groesse" and "Größe".
std::string plain_word(std::string_view text);

}  // namespace basiscope
