#include "render/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "render/base64.hpp"
#include "report/link.hpp"
#include "util/translation.hpp"

namespace basiscope {
namespace {

using Json = nlohmann::ordered_json;

constexpr int json_schema = 1;

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Without its closing brace, so that what is large can follow piece by piece.
std::string opening(const Json& object) {
  std::string text = dump(object);
  text.pop_back();
  return text;
}

struct JsonWriter {
  Audience audience;
  bool is_translated = !translation_note().empty();

  Json json_of(const Value& value) const {
    return std::visit(
        [&]<class T>(const T& held) {
          if constexpr (std::is_same_v<T, std::monostate>) {
            return Json();
          } else if constexpr (std::is_same_v<T, Message>) {
            return json_of(Value(held.text(audience)));
          } else if constexpr (std::is_same_v<T, double>) {
            // A count of 12 is not written as 12.0.
            const bool whole = std::abs(held) < 1e15 && held == std::floor(held);
            return whole ? Json(static_cast<std::int64_t>(held)) : Json(held);
          } else {
            return Json(held);
          }
        },
        value.data);
  }

  std::string text_of(const Value& value) const { return value.exact(audience); }

  /// What programs and the viewer go by is the same in every language.
  std::string english_of(const Message& message) const {
    const LanguageScope scope(nullptr);
    return message.text(audience);
  }

  /// Notes in `words` what people read for it.
  void note_translation(const Value& value, std::map<std::string, std::string>& words) const {
    const auto* const message = std::get_if<Message>(&value.data);
    if (message == nullptr || !is_translated) return;
    if (const auto [entry, is_new] = words.try_emplace(english_of(*message)); is_new)
      entry->second = message->text(audience);
  }

  Json json_of(const TimeSpan& span) const {
    return span.from ? Json{{"from", format_iso(span.from)}, {"to", format_iso(span.to)}} : Json();
  }

  Json json_of(const TableColumn& column) const {
    Json json{{"key", column.key}, {"label", text_of(column.label)}, {"unit", id_of(column.unit)}};
    if (column.for_programs) json["for_programs"] = true;
    return json;
  }

  Json json_of(const Diagnostic& diagnostic) const {
    return {{"file", json_of(joined({diagnostic.file, diagnostic.setting}, ", "))},
            {"line", json_of(when(diagnostic.line > 0, diagnostic.line))},
            {"column", json_of(diagnostic.column)},
            {"value", json_of(diagnostic.value)},
            {"cause", text_of(diagnostic.cause)},
            {"remedy", json_of(diagnostic.remedy)},
            {"message", describe(diagnostic, audience)}};
  }

  /// A text of ours by which programs tell things apart.
  Message for_people(const std::string& english) const {
    return audience == Audience::program ? verbatim(english) : translatable(english);
  }

  Json by_reason(const std::map<std::string, std::int64_t>& counts) const {
    Json json = Json::object();
    for (const auto& [reason, rows] : counts) json[text_of(for_people(reason))] = rows;
    return json;
  }

  Json json_of(const InputSummary& input) const {
    return {{"file", input.file},
            {"table", input.table},
            {"rows", input.rows},
            {"rejected", input.rejected_rows()},
            {"coverage", input.coverage},
            {"coverage_reason", text_of(input.coverage_reason)},
            {"format", text_of(for_people(input.format))},
            {"encoding", input.encoding},
            {"rejected_by_reason", by_reason(input.rejected)},
            {"skipped_by_reason", by_reason(input.skipped)}};
  }

  Json json_of(const Metric& metric) const {
    constexpr std::array<const char*, 3> bases{"measured", "assumed", "calculated"};
    return {{"key", metric.key},
            {"label", text_of(metric.label)},
            {"section", english_of(metric.section)},
            {"unit", id_of(metric.value.unit)},
            {"display", metric.value.display(audience)},
            {"at_most", metric.value.is_bound},
            {"headline", metric.rank == Metric::Rank::headline},
            {"basis", bases[static_cast<std::size_t>(metric.basis)]}};
  }

  Json link_of(const Finding& finding) const {
    if (finding.rule.link.address.empty()) return {};
    const PageLink link = page_link(finding.rule.link, finding.subject,
                                    finding.linked_area.empty() ? area_of(finding) : finding.linked_area);
    return {{"label", text_of(finding.rule.link.label)}, {"page", link.page}, {"options", link.options}};
  }

  Json json_of(const Finding& finding) const {
    Json evidence = Json::object();
    Json facts = Json::array();
    Json bounds = Json::array();
    for (const NamedValue& fact : finding.evidence) {
      const auto* const words = std::get_if<Message>(&fact.value.data);
      evidence[fact.key] = json_of(words != nullptr ? Value(english_of(*words)) : fact.value);
      if (fact.value.is_bound) bounds.push_back(fact.key);
      if (!text_of(fact.label).empty())
        facts.push_back({{"label", text_of(fact.label)}, {"display", fact.value.display(audience)}});
    }
    return {{"rule", finding.rule.id},
            {"severity", id_of(finding.severity)},
            {"subject", finding.subject},
            {"summary", text_of(finding.summary)},
            {"evidence", std::move(evidence)},
            {"action", text_of(finding.action)},
            {"steps", json_of(finding.steps)},
            {"title", text_of(finding.rule.title)},
            {"facts", std::move(facts)},
            {"chart", json_of(finding.chart)},
            {"focus", json_of(finding.focus)},
            {"accepted", json_of(finding.accepted)},
            {"under", json_of(finding.under)},
            {"owner", json_of(finding.owner)},
            {"at_most", std::move(bounds)},
            {"link", link_of(finding)},
            {"system", json_of(finding.system)},
            {"change", json_of(finding.to_do.change.english())},
            {"subject_label", text_of(finding.shown_subject())}};
  }

  Json json_of(const Gap& gap) const {
    return {{"question", text_of(gap.question)}, {"table", gap.table}, {"how", text_of(gap.how)}};
  }

  /// Only a page has the logo.
  Json json_of(const Letterhead& head) const {
    const bool has_logo = audience == Audience::document && !head.logo.bytes.empty();
    return {{"provider", json_of(head.provider)},
            {"comment", head.comment},
            {"logo", has_logo ? Json("data:image/" + std::string(head.logo.format()) + ";base64," +
                                     to_base64(head.logo.bytes))
                              : Json()}};
  }

  template <class Item>
  Json json_of(const std::vector<Item>& items) const {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(json_of(item));
    return list;
  }

  Json head_of(const Table& table) const {
    Json json{{"title", text_of(table.title)},
              {"section", english_of(table.section)},
              {"note", text_of(table.note)},
              {"columns", json_of(table.columns)},
              {"left_out", table.left_out}};
    for (std::size_t column = 0; is_translated && column < table.columns.size(); ++column) {
      std::map<std::string, std::string> words;
      for (const Row& row : table.rows) {
        if (column < row.size()) note_translation(row[column], words);
      }
      if (!words.empty()) json["columns"][column]["words"] = words;
    }
    // Among the user's names, words of ours such as "(no job found)" name nothing that could be opened.
    const auto is_named = [](const Row& row) {
      return !row.empty() && std::holds_alternative<std::string>(row.front().data);
    };
    const bool has_names = std::any_of(table.rows.begin(), table.rows.end(), is_named);
    const auto is_mixed = [](const TableColumn& column) { return column.unit == Unit::mixed; };
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      if (has_names && std::holds_alternative<Message>(table.rows[row].front().data))
        json["unnamed_rows"].push_back(row);
      for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
        if (table.rows[row][column].is_bound) json["at_most"].push_back({row, column});
      }
    }
    if (!json.contains("at_most") && std::none_of(table.columns.begin(), table.columns.end(), is_mixed))
      return json;
    for (const Row& row : table.rows) {
      Json& shown = json["display"].emplace_back();
      for (const Value& value : row) shown.push_back(value.display(audience));
    }
    return json;
  }

  Json head_of(const Chart& chart) const {
    Json json = head_of(static_cast<const Table&>(chart));
    json.update({{"kind", id_of(chart.kind)},
                 {"group", text_of(chart.group)},
                 {"span", json_of(chart.span)},
                 {"bands", json_of(chart.bands)},
                 {"mark", json_of(chart.mark)},
                 {"ceiling", chart.ceiling ? Json(*chart.ceiling) : Json()}});
    return json;
  }

  /// Most cells are whole numbers or plain text, which need no library.
  void append_cell(const Value& value, std::string& json) const {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (const auto* text = std::get_if<std::string>(&value.data);
        text && std::all_of(text->begin(), text->end(), is_plain)) {
      json.append(1, '"').append(*text).append(1, '"');
    } else if (const Json cell = json_of(value); cell.is_number_integer()) {
      json += std::to_string(cell.get<std::int64_t>());
    } else {
      json += cell.is_null() ? "null" : dump(cell);
    }
  }

  void write_rows(const Listing& listing, const Sink& sink) const {
    const LanguageScope scope(nullptr);
    sink(R"(,"rows":[)");
    const char* separator = "\n";
    std::string line;
    listing.for_each_row([&](const Row& row) {
      line.assign(std::exchange(separator, ",\n")).append(1, '[');
      for (const Value& value : row) {
        if (&value != row.data()) line += ',';
        append_cell(value, line);
      }
      sink(line += ']');
    });
    sink("]}");
  }

  template <class Part>
  void write_by_id(const char* key, const std::vector<Part>& parts, const Sink& sink) const {
    sink(',' + dump(key) + ":{");
    for (const Part& part : parts) {
      sink((&part == parts.data() ? "" : ",") + dump(part.id) + ':' + opening(head_of(part)));
      write_rows(listing_of(part), sink);
    }
    sink("}");
  }

  void write(const Report& report, const Sink& sink) const {
    Json json{{"schema", json_schema},
              {"as_of", json_of(Value(report.as_of))},
              {"title", text_of(report.title)},
              {"version", report.version},
              {"zone", json_of(report.zone)},
              {"selection", json_of(report.selection)},
              {"estimate", report.layout == Layout::figures},
              {"rating", id_of(report.rating)},
              {"verdict", text_of(report.verdict)}};
    json["language"] = LanguageScope::current().code();
    json["translation_note"] = json_of(translation_note());
    if (audience == Audience::document) json["texts"] = LanguageScope::current().viewer_texts();
    std::map<std::string, std::string> sections;
    for (const Metric& metric : report.metrics) note_translation(metric.section, sections);
    for (const Table& table : report.tables) note_translation(table.section, sections);
    for (const Chart& chart : report.charts) note_translation(chart.section, sections);
    json["section_words"] = sections;
    json["system"] = json_of(report.system);
    json["config"] = json_of(report.config);
    json["paper"] = report.layout == Layout::paper ? Json(report.key_parts) : Json();
    json["letterhead"] = json_of(report.letterhead);
    json["as_of_by_table"] = Json::object();
    for (const auto& [table, time] : report.as_of_by_table)
      json["as_of_by_table"][table] = json_of(Value(time));
    json["inputs"] = json_of(report.inputs);
    json["skipped_files"] = json_of(report.skipped_files);
    json["warnings"] = json_of(report.warnings);
    json["metrics"] = Json::object();
    for (const Metric& metric : report.metrics) json["metrics"][metric.key] = json_of(metric.value);
    json["figures"] = json_of(report.metrics);
    json["findings"] = json_of(report.findings);
    json["findings_left_out"] = report.findings_left_out;
    json["accepted"] = json_of(report.accepted);
    json["gaps"] = json_of(report.gaps);
    json["assumptions"] = json_of(report.assumptions);
    sink(opening(json));
    write_by_id("charts", report.charts, sink);
    write_by_id("tables", report.tables, sink);
    sink("}\n");
  }
};

}  // namespace

void write_json(const Report& report, Audience audience, const Sink& sink) {
  JsonWriter{audience}.write(report, sink);
}

void write_json(const Listing& listing, const Sink& sink) {
  Json labels = Json::array();
  for (const TableColumn& column : listing.columns) labels.push_back(column.label.text());
  sink(opening({{"schema", json_schema}, {"columns", labels}}));
  JsonWriter{Audience::program}.write_rows(listing, sink);
  sink("\n");
}

}  // namespace basiscope
