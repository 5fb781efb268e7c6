#include "server/workspaces.hpp"

#include <fmt/core.h>

#include "server/refusal.hpp"
#include "util/os_path.hpp"
#include "util/say.hpp"

namespace basiscope {

Workspace::Progress Workspace::progress() const {
  const std::lock_guard lock(progress_mutex_);
  return progress_;
}

void Workspace::set_progress(Progress progress) {
  const std::lock_guard lock(progress_mutex_);
  progress_ = std::move(progress);
}

/// A file in the private folder, and its part of the limit.
class Workspaces::Upload {
 public:
  Upload(Workspaces& owner, std::int64_t size)
      : path(fmt::format("{}/{}", owner.folder_.path(), ++owner.uploads_)),
        stored_(owner.stored_),
        size_(size) {
    stored_ += size_;
  }
  Upload(const Upload&) = delete;
  Upload& operator=(const Upload&) = delete;
  ~Upload() {
    std::error_code ignored;
    std::filesystem::remove(os::path_of(path), ignored);
    stored_ -= size_;
  }

  const std::string path;

 private:
  std::atomic<std::int64_t>& stored_;
  std::int64_t size_;
};

std::shared_ptr<Workspace> Workspaces::create() {
  constexpr std::size_t most_workspaces = 100;
  const std::lock_guard lock(mutex_);
  if (all_.size() == most_workspaces) all_.pop_back();
  return all_.emplace_front(std::make_shared<Workspace>(cache_));
}

std::shared_ptr<Workspace> Workspaces::find(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(all_.begin(), all_.end(), [&](const auto& each) { return each->id == id; });
  if (found == all_.end())
    throw Refusal(404, say("there is no such workspace; its files are gone"), say("Add the files again."));
  all_.splice(all_.begin(), all_, found);
  return all_.front();
}

void Workspaces::remove(const std::string& id) {
  const std::shared_ptr<Workspace> workspace = find(id);
  ++workspace->cancellations;
  const std::lock_guard lock(mutex_);
  all_.remove(workspace);
}

Source Workspaces::store(const std::string& name, std::int64_t size, const Receive& receive) {
  const auto upload = size > limit_.count ? nullptr : std::make_shared<Upload>(*this, size);
  if (!upload || stored_ > limit_.count)
    throw Refusal(
        413, say("all uploads together may take {size}", limit_),
        either(say("Remove some files, zip them, or start basiscope serve with a larger --upload-limit."),
               say("Remove some files, zip them, or start basiscope with a larger limit for uploads.")));
  const os::File file = os::open_file(upload->path, os::Access::create);
  const auto check = [](bool done) {
    if (!done)
      throw Refusal(413, say("the upload cannot be stored ({reason})", os::last_error()),
                    say("Make room in the temporary folder, or set TMPDIR to another."));
  };
  check(file != nullptr);
  std::int64_t received = 0;
  const bool whole = receive([&](std::string_view piece) {
    check(std::fwrite(piece.data(), 1, piece.size(), file.get()) == piece.size());
    received += std::ssize(piece);
  });
  if (!whole || received != size)
    throw Refusal(400, say("the upload broke off"), say("Send the file again."));
  check(std::fflush(file.get()) == 0);
  return {.name = name,
          .size = size,
          .open = [upload] { return file_stream(upload->path); },
          .path = upload->path};
}

}  // namespace basiscope
