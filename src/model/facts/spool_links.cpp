#include "facts/spool_links.hpp"

#include <fmt/core.h>

namespace basiscope {

std::vector<RunOutput> output_of(const JobRun& run, const Facts& facts) {
  const Snapshot& data = facts.data;
  std::vector<RunOutput> output;
  if (!run.start || !run.is_exact()) return output;
  // Spool times are UTC and job times are local, so without a zone they may be up to 14 hours apart.
  const Seconds slack = data.zone.known() ? 5 * one_minute : 14 * one_hour;
  const std::span<const SpoolLink> links = records_of(data.spool_links, run.key());
  const std::span<const JobStep> steps = own_steps_of(run, data);

  const auto add = [&](std::uint32_t number, std::int32_t step_number) {
    const SpoolRequest* request = data.spool_request(number);
    const auto recycled = [&](const SpoolLink& link) { return link.spool == number && link.recycled; };
    const auto known = [&](const RunOutput& made) { return made.request == request; };
    if (request == nullptr || request->created < run.start - slack ||
        request->created > (run.end ? run.end : facts.as_of.of(Area::jobs)) + slack ||
        std::any_of(links.begin(), links.end(), recycled) ||
        std::any_of(output.begin(), output.end(), known)) {
      return;
    }
    const auto step = std::find_if(steps.begin(), steps.end(), [&](const JobStep& each) {
      return each.spool == number || (each.number == step_number && step_number > 0);
    });
    output.push_back({request, step_number, step == steps.end() ? Name::none : step->program});
  };
  for (const JobStep& step : steps) add(step.spool, step.number);
  for (const SpoolLink& link : links) add(link.spool, link.step);
  return output;
}

std::span<const TemseObject> temse_parts(const SpoolRequest& request, const Snapshot& data) {
  Name name = request.object;
  if (name == Name::none && request.number != 0)
    name = data.names.find(fmt::format("SPOOL{:010}", request.number)).value_or(Name::none);
  const auto first = std::partition_point(data.temse.begin(), data.temse.end(),
                                          [&](const TemseObject& part) { return part.name < name; });
  return {first,
          std::find_if(first, data.temse.end(), [&](const TemseObject& part) { return part.name != name; })};
}

std::optional<Bytes> size_of(const SpoolRequest& request, const Snapshot& data) {
  const std::span<const TemseObject> parts = temse_parts(request, data);
  if (parts.empty()) return std::nullopt;
  Bytes size;
  for (const TemseObject& part : parts) size += part.size;
  return size;
}

}  // namespace basiscope
