#include "plan/gain.hpp"

#include "plan/words.hpp"

namespace basiscope {

Gain& Gain::add(const Stock& stock, const Mass& removed) {
  mass += removed;
  has_bound_rows = has_bound_rows || (removed.rows > 0 && stock.has_bound_rows);
  is_assumed = is_assumed || (stock.assumed && stock.has_disk);
  disk_ = {disk_.is_known || stock.has_disk,
           disk_.is_bound || (removed.disk().count > 0 && stock.has_bound_sizes)};
  memory_ = {memory_.is_known || stock.has_memory,
             memory_.is_bound || (removed.memory.count > 0 && stock.has_bound_memory)};
  if (stock.has_disk && stock.space == Space::disk) space_ = Space::disk;
  return *this;
}

Message Gain::sizes() const {
  return both_sizes(memory(),
                    when(mass.disk().count > 0, is_assumed ? roughly(disk_.is_bound, disk()) : disk()));
}

}  // namespace basiscope
