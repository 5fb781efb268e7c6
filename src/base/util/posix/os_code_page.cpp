#include "util/os_code_page.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "util/utf8.hpp"

namespace basiscope::os {

CodePage open_code_page(const std::string& name) {
  iconv_t opened = iconv_open("UTF-8", name.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return {};
  const std::size_t unit = name.starts_with("UTF-16") ? 2 : 1;
  return [handle = std::shared_ptr<void>(opened, iconv_close), unit](std::string_view input,
                                                                     std::string& output) {
    char* from = const_cast<char*>(input.data());
    for (std::size_t left = input.size(); left > 0;) {
      // glibc works in steps of 32 KB, and does a step again if its result finds no room.
      std::array<char, std::size_t{128} << 10U> piece;
      char* to = piece.data();
      std::size_t room = piece.size();
      const bool invalid =
          iconv(handle.get(), &from, &left, &to, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
      output.append(piece.data(), to);
      if (!invalid || left == 0) continue;
      append_character(output, replacement_character);
      const std::size_t skipped = std::min(unit, left);
      from += skipped;
      left -= skipped;
    }
  };
}

}  // namespace basiscope::os
