#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <type_traits>

namespace basiscope {

/// Lets a `Source` remember what is computed from it, without knowing what that is. Each result is computed
/// once, by the first thread that asks for it.
template <class Source>
class Memo {
 public:
  /// What `Compute(source)` returns.
  template <auto Compute>
  const auto& get() const {
    using Known = std::invoke_result_t<decltype(Compute), const Source&>;
    static char key;
    Entry& entry = entry_of(&key);
    const std::lock_guard lock(entry.computing);
    if (!entry.value) entry.value.reset(new Known(Compute(static_cast<const Source&>(*this))));
    return *static_cast<const Known*>(entry.value.get());
  }

  /// The `Known` that is constructed from the source.
  template <class Known>
  const Known& get() const {
    return get<construct<Known>>();
  }

 private:
  struct Entry {
    std::mutex computing;
    std::shared_ptr<void> value;
  };

  template <class Known>
  static Known construct(const Source& source) {
    return Known(source);
  }

  Entry& entry_of(const void* key) const {
    const std::lock_guard lock(mutex_);
    return entries_[key];
  }

  mutable std::mutex mutex_;
  mutable std::map<const void*, Entry> entries_;
};

}  // namespace basiscope
