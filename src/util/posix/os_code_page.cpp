#include "util/os_code_page.hpp"

#include <iconv.h>

#include <cerrno>

#include "util/utf8.hpp"

namespace basiscope::os {

CodePage open_code_page(const std::string& name) {
  iconv_t opened = iconv_open("UTF-8", name.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return {};
  return [handle = std::shared_ptr<void>(opened, iconv_close)](std::string_view input, std::string& output) {
    char* from = const_cast<char*>(input.data());
    for (std::size_t left = input.size(); left > 0;) {
      const std::size_t before = output.size();
      std::size_t room = 3 * left + 4;
      output.resize(before + room);
      char* to = output.data() + before;
      const bool invalid =
          iconv(handle.get(), &from, &left, &to, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
      output.resize(output.size() - room);
      if (!invalid || left == 0) continue;
      append_character(output, replacement_character);
      ++from;
      --left;
    }
  };
}

}  // namespace basiscope::os
