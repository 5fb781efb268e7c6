#pragma once

#include "facts/hana_memory.hpp"
#include "plan/gain.hpp"
#include "retention/course.hpp"
#include "retention/paging.hpp"

namespace basiscope {

inline constexpr const char* memory_chart = "memory";

/// What some decisions do for HANA's memory, by when, and what that is worth. As a fact, it is of the plan's.
class MemoryCase {
 public:
  MemoryCase(const Facts& facts, std::span<const Decision> decisions);
  explicit MemoryCase(const Facts& facts) : MemoryCase(facts, facts.get<Plan>().decisions) {}

  /// The inputs say something of memory, so this is a HANA system.
  bool applies() const;
  bool grows() const { return hana.has_share() && outlook.as_is.at(horizon_days) >= outlook.as_is.at(0) + 1; }
  /// These are empty where they are not known.
  Value share_after() const;
  Value saving_per_year() const;
  Value upgrade_cost_per_year() const;
  Value date(std::optional<std::int64_t> day) const { return day ? Value::date(today_ + *day) : Value(); }

  /// What is freed, from which share to which, when the limit is reached, and the money.
  Message benefit() const;
  /// That, and what paging would add. Empty unless it `applies`.
  Message answer() const;
  /// Empty if the growth of all tables is known.
  Message doubt_about_growth() const;
  /// It has no rows unless the share is known.
  Chart chart(bool with_paging) const;

  const HanaMemory& hana;
  Gain gain;
  Paging paging;
  Outlook outlook;
  /// The days on which the limit is reached, if within five years.
  std::optional<std::int64_t> full_as_is;
  std::optional<std::int64_t> full_planned;

 private:
  Message freeing() const;
  Message timing() const;
  Message worth() const;
  Message caveats() const;

  const Facts& facts_;
  std::optional<MemoryPrice> price_ = hana.is_contradicted ? std::nullopt : facts_.settings.memory.price;
  std::int64_t today_ = facts_.data.local(facts_.as_of.latest).day();
  bool has_examples_ = false;
};

}  // namespace basiscope
