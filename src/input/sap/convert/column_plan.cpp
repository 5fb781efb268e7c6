#include "sap/convert/column_plan.hpp"

#include <fmt/core.h>

#include <set>
#include "sap/import/binding.hpp"

namespace basiscope {
namespace {

using Type = ColumnPlan::Type;

bool hints_at(std::string_view label, std::initializer_list<std::string_view> parts) {
  const std::string capitals = upper(label);
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return contains(capitals, part); });
}

/// A few cells that are something else do not change what a column is.
bool is_most(std::int64_t cells, const ColumnSurvey& survey) {
  return cells > 0 && cells * 3 >= survey.filled * 2;
}

bool holds_quantities(const ColumnSurvey& survey, const Heading& heading) {
  constexpr std::size_t key_length = 10;
  if (survey.leading_zero || survey.too_many_digits) return false;
  const std::int64_t in_text = std::max(survey.by_point.cells, survey.by_comma.cells);
  const bool only_digits = survey.plain == in_text && survey.typed_numbers == 0;
  // A sheet that types its cells has kept these digits as text on purpose.
  if (only_digits && heading.typed_cells && !survey.right_aligned) return false;
  if (only_digits && survey.shortest == survey.longest && survey.shortest >= key_length) return false;
  const std::int64_t numbers = in_text + survey.typed_numbers;
  return numbers > 0 && (numbers == survey.filled || (!only_digits && numbers * 10 >= survey.filled * 9));
}

Type type_by_content(const ColumnSurvey& survey, const Heading& heading, const std::string& label,
                     bool follows_date) {
  constexpr std::int64_t telling_cells = 20;
  constexpr std::int32_t telling_days = 62;
  if (is_most(survey.dates, survey)) return survey.has_time_of_day ? Type::timestamp : Type::date;
  if (is_most(survey.times, survey)) return Type::time;
  const bool named_date = hints_at(label, {"DAT", "DT", "DAY", "TAG", "FECHA"});
  const bool surely_dates = survey.stored_dates == survey.filled && survey.filled >= telling_cells &&
                            survey.last_day > 0 && survey.last_day - survey.first_day > telling_days;
  if ((named_date && is_most(survey.stored_dates, survey)) || surely_dates) return Type::date;
  if (follows_date && is_most(survey.stored_times, survey) &&
      hints_at(label, {"TIM", "TM", "ZEIT", "ZET", "UHR", "HORA"}))
    return Type::time;
  return holds_quantities(survey, heading) ? Type::number : Type::text;
}

Type type_by_field(const Field& field, const ColumnSurvey& survey) {
  constexpr std::size_t key_length = 8;
  switch (field.type) {
    case FieldType::date: return survey.has_time_of_day ? Type::timestamp : Type::date;
    case FieldType::time:
      return is_most(survey.dates, survey) && survey.has_real_day ? Type::timestamp : Type::time;
    case FieldType::timestamp: return Type::timestamp;
    case FieldType::integer:
      return survey.leading_zero && survey.longest >= key_length ? Type::text : Type::number;
    default: return Type::text;
  }
}

/// The mark of the columns that prove one and are aligned alike: SAP formats numbers for the user and
/// right-aligns them, while a text column keeps what the database wrote.
DecimalMark mark_of_neighbours(const ColumnSurvey& survey, const std::vector<ColumnPlan>& plans,
                               const std::vector<ColumnSurvey>& surveys) {
  std::set<DecimalMark> marks;
  for (const ColumnPlan& plan : plans) {
    const ColumnSurvey& other = surveys[plan.index];
    if (plan.type == Type::number && other.right_aligned == survey.right_aligned)
      marks.insert(other.proven_mark());
  }
  marks.erase(DecimalMark::unknown);
  return marks.size() == 1 ? *marks.begin() : DecimalMark::unknown;
}

void settle_mark(ColumnPlan& plan, const std::vector<ColumnPlan>& plans,
                 const std::vector<ColumnSurvey>& surveys, const ReadOptions& options,
                 std::vector<Diagnostic>& warnings) {
  const ColumnSurvey& survey = surveys[plan.index];
  plan.mark = survey.proven_mark();
  if (plan.mark != DecimalMark::unknown || !survey.either_mark) return;
  plan.mark = options.decimal_mark;
  // A field of a known table is a whole number, which settles it.
  if (plan.mark != DecimalMark::unknown || plan.field != nullptr) return;
  plan.mark = mark_of_neighbours(survey, plans, surveys);
  if (plan.mark != DecimalMark::unknown) return;
  plan.type = Type::text;
  warnings.push_back({.line = survey.either_mark.line,
                      .column = plan.label,
                      .value = survey.either_mark.value,
                      .cause = say("no number shows whether the decimal mark is a point or a comma, so the "
                                   "ambiguous column was kept as text"),
                      .remedy = choose_a_decimal_mark()});
}

const Field* field_at(std::size_t index, const std::optional<Recognition>& known) {
  if (!known) return nullptr;
  for (const auto& [name, columns] : known->columns) {
    if (columns.size() == 1 && columns.front() == index) return known->spec->field(name);
  }
  return nullptr;
}

void make_labels_unique(std::vector<ColumnPlan>& plans) {
  std::set<std::string> written;
  for (const ColumnPlan& plan : plans) written.insert(plan.label);
  std::set<std::string> given;
  for (ColumnPlan& plan : plans) {
    const std::string base =
        plan.label.empty() ? say("Column {number}", Value::id(&plan - plans.data() + 1)).text() : plan.label;
    std::string label = base;
    for (int nth = 2; given.contains(label) || (label != plan.label && written.contains(label)); ++nth)
      label = fmt::format("{} ({})", base, nth);
    given.insert(label);
    plan.label = std::move(label);
  }
}

}  // namespace

std::vector<ColumnPlan> plan_columns(const std::vector<ColumnSurvey>& surveys, const Heading& heading,
                                     const std::optional<Recognition>& known, const ReadOptions& options,
                                     std::vector<Diagnostic>& warnings) {
  std::vector<ColumnPlan> plans;
  std::vector<DateEvidence> dates;
  for (std::size_t i = 0; i < surveys.size(); ++i) {
    if (heading.labels[i].empty() && surveys[i].filled == 0) continue;
    ColumnPlan plan{i, heading.labels[i], Type::text, field_at(i, known)};
    const bool follows_date = !plans.empty() && plans.back().type == Type::date;
    plan.type = plan.field != nullptr ? type_by_field(*plan.field, surveys[i])
                                      : type_by_content(surveys[i], heading, plan.label, follows_date);
    if (plan.type == Type::time && follows_date) plan.date_index = plans.back().index;
    if (plan.type == Type::date || plan.type == Type::timestamp) dates.push_back(surveys[i].order);
    plans.push_back(std::move(plan));
  }
  make_labels_unique(plans);

  for (ColumnPlan& plan : plans) {
    if (plan.type == Type::number) settle_mark(plan, plans, surveys, options, warnings);
    if (plan.type != Type::date && plan.type != Type::timestamp) continue;
    plan.order =
        value_or_throw(settle_date_order(surveys[plan.index].order, plan.label, dates, heading, options));
  }
  return plans;
}

}  // namespace basiscope
