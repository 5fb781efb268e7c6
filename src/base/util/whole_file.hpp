#pragma once

#include <string>
#include <string_view>

#include "util/os.hpp"

namespace basiscope {

/// A file that appears whole or not at all. Until `commit`, the data goes to a temporary file beside it
/// and an existing file stays as it is. Every step throws `Failure` when it cannot be done.
class WholeFile {
 public:
  explicit WholeFile(std::string path);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  void write(std::string_view data);
  void commit();

 private:
  void create();
  void discard() const;
  [[noreturn]] void give_up(const std::string& reason) const;

  std::string path_;
  std::string temporary_;
  os::File file_;
  TemporaryChange made_;
};

void write_whole_file(const std::string& path, std::string_view data);

}  // namespace basiscope
