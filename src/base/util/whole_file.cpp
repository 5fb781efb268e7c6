#include "util/whole_file.hpp"

#include <fmt/core.h>

#include <random>

#include "util/os_path.hpp"
#include "util/say.hpp"

namespace basiscope {

WholeFile::WholeFile(std::string path)
    : path_(std::move(path)),
      temporary_(fmt::format("{}.{:08x}.part", path_, std::random_device()())),
      made_([this] { create(); }, [this] { discard(); }) {}

WholeFile::~WholeFile() {
  file_.reset();
}

void WholeFile::create() {
  file_ = os::open_file(temporary_, os::Access::create);
  if (!file_) give_up(os::last_error());
}

void WholeFile::discard() const {
  std::error_code already_renamed;
  std::filesystem::remove(os::path_of(temporary_), already_renamed);
}

void WholeFile::write(std::string_view data) {
  if (std::fwrite(data.data(), 1, data.size(), file_.get()) != data.size()) give_up(os::last_error());
}

void WholeFile::commit() {
  if (!os::sync_file(file_.get())) give_up(os::last_error());
  file_.reset();
  std::error_code error;
  std::filesystem::rename(os::path_of(temporary_), os::path_of(path_), error);
  if (error) give_up(error.message());
}

void WholeFile::give_up(const std::string& reason) const {
  throw Failure({.file = path_,
                 .cause = say("cannot be written ({reason})", reason),
                 .remedy = say("Check that the folder exists, is writable and has free space, and that no "
                               "program has the file open.")});
}

void write_whole_file(const std::string& path, std::string_view data) {
  WholeFile file(path);
  file.write(data);
  file.commit();
}

}  // namespace basiscope
