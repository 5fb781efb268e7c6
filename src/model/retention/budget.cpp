#include "retention/budget.hpp"

#include <algorithm>
#include <numeric>

namespace basiscope {
namespace {

__extension__ using Wide = __int128;
using Counts = std::vector<std::size_t>;

struct Choice {
  std::size_t days = 0;
  std::int64_t bytes = 0;
};

/// A knapsack. If days could be split, all those above one price in bytes a day would go. A choice's loss is
/// how far it falls short of the best at that price. Losses add up, so a better choice than a known one can
/// be sought among those with little loss alone.
class DaySearch {
 public:
  DaySearch(const std::vector<std::vector<std::int64_t>>& days, std::int64_t needed) : needed_(needed) {
    for (const std::vector<std::int64_t>& own : days)
      std::partial_sum(own.begin(), own.end(), freed_.emplace_back(own.size() + 1).begin() + 1);
  }

  std::optional<Counts> solve() {
    if (!choose_greedily()) return std::nullopt;
    for (std::size_t i = 0; i < freed_.size(); ++i)
      best_worth_.push_back(worth({tops_[i], freed_[i][tops_[i]]}));
    all_worth_ = std::accumulate(best_worth_.begin(), best_worth_.end(), Wide{0});
    for (Wide searched = -1; searched < most_loss_of_a_better();) {
      searched = std::min(most_loss_of_a_better(), std::max(searched * 4 + 4, most_loss_of_a_better() / 256));
      search(searched);
    }
    return counts_;
  }

 private:
  Wide worth(Choice choice) const {
    return Wide{choice.bytes} * static_cast<Wide>(price_.days) -
           Wide{price_.bytes} * static_cast<Wide>(choice.days);
  }
  Wide most_loss_of_a_better() const {
    return all_worth_ - std::min(worth({best_.days, best_.bytes + 1}), worth({best_.days - 1, needed_}));
  }
  static bool is_steeper(Choice a, Choice b) {
    return Wide{a.bytes} * static_cast<Wide>(b.days) > Wide{b.bytes} * static_cast<Wide>(a.days);
  }

  /// Takes the stretches of each class's concave hull, the richest first. The one that is needed only in part
  /// sets the price.
  bool choose_greedily() {
    std::vector<std::pair<std::size_t, Choice>> stretches;
    for (std::size_t i = 0; i < freed_.size(); ++i) {
      for (std::size_t day = 1; day < freed_[i].size(); ++day) {
        Choice stretch{1, freed_[i][day] - freed_[i][day - 1]};
        for (; !stretches.empty() && stretches.back().first == i &&
               !is_steeper(stretches.back().second, stretch);
             stretches.pop_back())
          stretch = {stretch.days + stretches.back().second.days,
                     stretch.bytes + stretches.back().second.bytes};
        stretches.emplace_back(i, stretch);
      }
    }
    std::stable_sort(stretches.begin(), stretches.end(),
                     [](const auto& a, const auto& b) { return is_steeper(a.second, b.second); });
    counts_.resize(freed_.size());
    for (const auto& [i, stretch] : stretches) {
      if (best_.bytes + stretch.bytes >= needed_) {
        price_ = stretch;
        tops_ = counts_;
      }
      for (std::size_t day = 0; day < stretch.days; ++day) {
        const std::size_t count = ++counts_[i];
        best_ = {best_.days + 1, best_.bytes + freed_[i][count] - freed_[i][count - 1]};
        if (best_.bytes >= needed_) return true;
      }
    }
    return false;
  }

  /// Goes through the classes, and keeps for each number of days the most that those so far can free.
  void search(Wide most_loss) {
    std::vector<std::vector<Choice>> reached{{Choice()}};
    std::vector<Counts> options;
    Wide possible = 0;
    for (std::size_t i = 0; i < freed_.size(); ++i) {
      Counts& own = options.emplace_back();
      for (std::size_t count = 0; count < freed_[i].size(); ++count) {
        if (best_worth_[i] - worth({count, freed_[i][count]}) <= most_loss) own.push_back(count);
      }
      const std::vector<Choice>& before = reached.back();
      if (before.empty()) return;
      const std::size_t first = before.front().days + own.front();
      std::vector<std::int64_t> most(before.back().days + own.back() - first + 1, -1);
      for (const std::size_t count : own) {
        const std::int64_t freed = freed_[i][count];
        for (const Choice& state : before) {
          std::int64_t& bytes = most[state.days + count - first];
          bytes = std::max(bytes, state.bytes + freed);
        }
      }
      possible += best_worth_[i];
      std::vector<Choice>& next = reached.emplace_back();
      for (std::size_t days = first; days < first + most.size() && days <= best_.days; ++days) {
        if (const Choice state{days, most[days - first]};
            state.bytes >= 0 && possible - worth(state) <= most_loss)
          next.push_back(state);
      }
    }
    const auto enough = std::find_if(reached.back().begin(), reached.back().end(),
                                     [&](Choice state) { return state.bytes >= needed_; });
    if (enough == reached.back().end() || (enough->days == best_.days && enough->bytes <= best_.bytes))
      return;
    Choice rest = best_ = *enough;
    for (std::size_t i = freed_.size(); i-- > 0;) {
      counts_[i] = *std::find_if(options[i].begin(), options[i].end(), [&](std::size_t count) {
        const auto state = std::partition_point(reached[i].begin(), reached[i].end(),
                                                [&](Choice each) { return each.days + count < rest.days; });
        return state != reached[i].end() && state->days + count == rest.days &&
               state->bytes + freed_[i][count] == rest.bytes;
      });
      rest = {rest.days - counts_[i], rest.bytes - freed_[i][counts_[i]]};
    }
  }

  std::int64_t needed_;
  /// By class and count of days.
  std::vector<std::vector<std::int64_t>> freed_;
  Choice price_;
  /// By class: a count without loss, and what that is worth.
  Counts tops_;
  std::vector<Wide> best_worth_;
  Wide all_worth_ = 0;
  /// The best so far.
  Counts counts_;
  Choice best_;
};

}  // namespace

std::optional<std::vector<std::size_t>> fewest_days_for(const std::vector<std::vector<std::int64_t>>& days,
                                                        std::int64_t needed) {
  return needed <= 0 ? Counts(days.size()) : DaySearch(days, needed).solve();
}

}  // namespace basiscope
