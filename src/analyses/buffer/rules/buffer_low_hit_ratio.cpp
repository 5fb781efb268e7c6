#include "checks/buffer.hpp"
#include "rules/buffer.hpp"

namespace basiscope {
namespace {

void check_hit_ratios(const BufferSystem& system, const std::vector<BufferAdvice>& /*all*/,
                      std::vector<Finding>& found) {
  std::map<BufferGauge::Holds, const BufferHealth*> worst;
  for (const BufferHealth& each : system.health) {
    if (!each.misses_often) continue;
    const BufferHealth*& lowest = worst[each.room.holds];
    if (lowest == nullptr || each.gauge.hit_ratio < lowest->gauge.hit_ratio) lowest = &each;
  }
  for (const auto& [holds, buffer] : worst) {
    const Value hits = Value::share(buffer->gauge.hit_ratio);
    found.push_back({rules::buffer_low_hit_ratio,
                     Severity::info,
                     buffer->room.names().buffer,
                     say("Its hit ratio is {hits}, below {limit}, although it has room.", hits,
                         Value::share(system.limits[buffer_hit_percent] / 100)),
                     {{"server", say("Server"), buffer->server}, {"hit_ratio", say("Hit ratio"), hits}},
                     say("Soon after a start that is normal. Otherwise look at the buffered tables that "
                         "change often; more room would not help."),
                     -buffer->gauge.hit_ratio});
  }
}

}  // namespace

/// ST02 shows a table buffer that has room, but whose hit ratio is below `buffer_hit_percent`. The note
/// names the worst server. The single-record buffer of kernels before 7.40 does not count, because it fills
/// slowly.
const Rule rules::buffer_low_hit_ratio{
    .id = "buffer.low_hit_ratio",
    .title = say("Table buffer misses often"),
    .area = "buffering",
    .owner = basis_and_developers,
    .thresholds = {&buffer_hit_percent},
    .manual = "A table buffer has room, but its hit ratio is below `buffer_hit_percent`."};

const BufferCheck checks::buffer_low_hit_ratio{.on_system = check_hit_ratios};

}  // namespace basiscope
