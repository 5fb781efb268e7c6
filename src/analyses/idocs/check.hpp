#pragma once

#include "idocs/survey.hpp"

namespace basiscope {

using IdocCheck = void(const Context& context, const IdocSurvey& survey, Report& report);

/// The IDocs of some kinds that are in error or waiting.
struct IdocBacklog {
  /// Fewer are only a note.
  static constexpr std::int64_t many = 10;

  std::int64_t all = 0;
  std::int64_t overdue = 0;
  UtcTime oldest = UtcTime::max();
  std::map<std::string, std::int64_t> types;
  std::map<std::string, std::int64_t> partners;
  std::map<std::uint32_t, std::int64_t> statuses;

  void add(const IdocKind& kind, const IdocSurvey::OfKind& found, const Snapshot& data);
  /// With its severity and evidence, but without words.
  Finding finding(const Rule& rule, std::string subject, const Context& context) const;
};

}  // namespace basiscope
