#include "buffer/sim/workload.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numeric>

namespace basiscope {
namespace {

/// SplitMix64. The Mersenne twister would take a third of an event's time.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t roll() {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EBU;
    return bits ^ bits >> 31U;
  }

 private:
  std::uint64_t state_;
};

std::uint32_t below(std::uint64_t bits, std::uint32_t count) {
  return static_cast<std::uint32_t>((bits & 0xFFFF'FFFFU) * count >> 32U);
}

/// The means of equally likely slices of the exponential distribution, to save a logarithm per event.
const std::array<double, 4096>& exponential_gaps() {
  static const auto gaps = [] {
    std::array<double, 4096> means{};
    const auto area = [](double rest) { return rest > 0 ? rest * (1 - std::log(rest)) : 0; };
    const auto count = static_cast<double>(means.size());
    for (std::size_t i = 0; i < means.size(); ++i)
      means[i] = count * (area(static_cast<double>(i + 1) / count) - area(static_cast<double>(i) / count));
    return means;
  }();
  return gaps;
}

/// Draws by Zipf's law in constant time, by Walker's alias method. The popular keys are spread over the
/// table.
class SkewedKeys {
 public:
  SkewedKeys(std::uint32_t count, double skew) : slots_(count) {
    std::uint64_t stride = static_cast<std::uint64_t>(count * 0.618) + 1;
    while (std::gcd(stride, std::uint64_t{count}) != 1) ++stride;
    std::vector<double> weights(count);
    double sum = 0;
    for (std::uint32_t rank = 0; rank < count; ++rank)
      sum += weights[rank * stride % count] = std::pow(rank + 1.0, -skew);
    std::array<std::vector<std::uint32_t>, 2> sides;
    auto& [light, heavy] = sides;
    for (std::uint32_t key = 0; key < count; ++key) {
      weights[key] *= count / sum;
      slots_[key].other = key;
      (weights[key] < 1 ? light : heavy).push_back(key);
    }
    while (!light.empty() && !heavy.empty()) {
      const std::uint32_t key = light.back();
      light.pop_back();
      slots_[key] = {static_cast<std::uint32_t>(std::max(0.0, weights[key]) * 0x1p32), heavy.back()};
      if ((weights[heavy.back()] -= 1 - weights[key]) >= 1) continue;
      light.push_back(heavy.back());
      heavy.pop_back();
    }
  }

  std::uint32_t draw(std::uint32_t even, std::uint32_t chance) const {
    const Slot slot = slots_[even];
    // A branch here could not be predicted.
    return slot.other ^ ((slot.other ^ even) & -static_cast<std::uint32_t>(chance < slot.own));
  }

 private:
  struct Slot {
    std::uint32_t own = 0;
    std::uint32_t other = 0;
  };
  std::vector<Slot> slots_;
};

class StreamPlayer {
 public:
  StreamPlayer(const Simulation& simulation, const EventStream& stream, std::uint64_t seed,
               std::map<std::pair<std::size_t, double>, SkewedKeys>& skews)
      : stream_(stream),
        dice_(seed),
        servers_(static_cast<std::uint32_t>(simulation.system.servers)),
        gap_(1 / stream.per_s),
        model_{.settled = micros_of(stream.commit_after_s),
               .rows = static_cast<float>(stream.rows_each),
               .fields = static_cast<std::uint8_t>(stream.fields),
               .table = static_cast<std::uint8_t>(stream.table),
               .op = stream.op} {
    const SimTable& table = simulation.tables[stream.table];
    for (std::size_t field = 0; field < table.key_values.size(); ++field) {
      const bool gap = table.has_missing_keys && field + 1 == table.key_values.size();
      keys_ *= table.key_values[field];
      if (static_cast<int>(field) >= stream.fields) span_ *= table.key_values[field] + (gap ? 1 : 0);
    }
    run_ = table.has_missing_keys ? table.key_values.back() : 0;
    if (stream.skew > 0)
      skewed_ = &skews.try_emplace({stream.table, stream.skew}, keys_, stream.skew).first->second;
    move_on(dice_.roll());
  }

  double due() const { return due_; }

  void play(Event& event) {
    const std::uint64_t which = dice_.roll();
    const std::uint64_t rest = dice_.roll();
    std::uint32_t key = below(which, keys_);
    if (skewed_ != nullptr) key = skewed_->draw(key, static_cast<std::uint32_t>(which >> 32U));
    if (run_ > 0)
      key = model_.op == Event::Op::read_missing ? key / run_ * (run_ + 1) + run_ : key + key / run_;
    event = model_;
    event.time = static_cast<Micros>(due_ * 1e6);
    event.settled += event.time;
    event.first = span_ > 1 ? key - key % span_ : key;
    event.end = event.first + span_;
    event.server = static_cast<std::uint8_t>(stream_.server ? *stream_.server : below(rest, servers_));
    event.rolled_back = static_cast<double>(rest >> 44U) < stream_.rollback_share * 0x1p20;
    move_on(rest >> 32U);
  }

 private:
  /// Evenly spaced reads fall between evenly spaced writes.
  void move_on(std::uint64_t bits) {
    if (stream_.evenly_spaced) {
      active_ = (static_cast<double>(played_++) + (model_.is_write() ? 0 : 0.5)) * gap_;
    } else {
      active_ += gaps_[bits % gaps_.size()] * gap_;
    }
    due_ = stream_.from_s + active_;
    if (active_ < stream_.for_s) return;
    due_ = stream_.every_s > 0
               ? due_ + std::floor(active_ / stream_.for_s) * (stream_.every_s - stream_.for_s)
               : std::numeric_limits<double>::infinity();
  }

  const EventStream& stream_;
  const std::array<double, 4096>& gaps_ = exponential_gaps();
  Dice dice_;
  std::uint32_t servers_;
  double gap_;
  Event model_;
  const SkewedKeys* skewed_ = nullptr;
  /// The keys that have rows; those under a prefix; and those between two that have none.
  std::uint32_t keys_ = 1;
  std::uint32_t span_ = 1;
  std::uint32_t run_ = 0;
  std::int64_t played_ = 0;
  /// The time of the next event, without and with the stream's pauses.
  double active_ = 0;
  double due_ = 0;
};

}  // namespace

void play_workload(const Simulation& simulation, const std::function<bool(std::span<const Event>)>& take) {
  if (simulation.trace) {
    take(*simulation.trace);
    return;
  }
  std::map<std::pair<std::size_t, double>, SkewedKeys> skews;
  std::vector<StreamPlayer> players;
  Dice seeds(simulation.seed);
  for (const EventStream& stream : simulation.streams) {
    const std::uint64_t seed = seeds.roll();
    if (stream.per_s > 0) players.emplace_back(simulation, stream, seed, skews);
  }
  const auto sooner = [](const StreamPlayer& a, const StreamPlayer& b) { return a.due() < b.due(); };
  std::array<Event, 512> events;
  for (std::size_t count = events.size(); count == events.size() && !players.empty();) {
    for (count = 0; count < events.size(); ++count) {
      StreamPlayer& next = *std::min_element(players.begin(), players.end(), sooner);
      if (next.due() >= simulation.duration_s) break;
      next.play(events[count]);
    }
    if (!take(std::span(events).first(count))) return;
  }
}

}  // namespace basiscope
