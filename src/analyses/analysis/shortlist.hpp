#pragma once

#include <optional>
#include <vector>

#include "analysis/context.hpp"

namespace basiscope {

/// The first `limit` of any number of items, without holding the rest. `Order` must leave no ties.
template <class Item, class Order>
class Shortlist {
 public:
  Shortlist(std::size_t limit, Order comes_first) : limit_(limit), comes_first_(comes_first) {}

  void add(const Item& item) {
    ++seen_;
    if (first_dropped_ && comes_first_(*first_dropped_, item)) return;
    items_.push_back(item);
    if (items_.size() / 2 > limit_) cut();
  }

  /// In order. Notes in `table` how many were left out.
  std::vector<Item> take(Table& table) {
    if (items_.size() > limit_) cut();
    std::sort(items_.begin(), items_.end(), comes_first_);
    table.left_out = seen_ - std::ssize(items_);
    return std::move(items_);
  }

  /// After `take`: the item that would have come next.
  const std::optional<Item>& first_dropped() const { return first_dropped_; }

 private:
  void cut() {
    const auto end = items_.begin() + static_cast<std::ptrdiff_t>(limit_);
    std::nth_element(items_.begin(), end, items_.end(), comes_first_);
    first_dropped_ = *end;
    items_.erase(end, items_.end());
  }

  std::size_t limit_;
  Order comes_first_;
  std::vector<Item> items_;
  std::optional<Item> first_dropped_;
  std::int64_t seen_ = 0;
};

template <class Item, class Order>
Shortlist<Item, Order> shortlist(std::size_t limit, Order comes_first) {
  return {limit, comes_first};
}

}  // namespace basiscope
