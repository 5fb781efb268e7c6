#include "mcp/digest.hpp"

#include <nlohmann/json.hpp>

#include "render/phrases.hpp"
#include "session/call.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

class Digester {
 public:
  /// Each list gets at most `most` entries.
  explicit Digester(std::size_t most) : most_(most) {}

  Json of_report(const Report& report) const {
    Json json{{"title", cut(report.title)},
              {"as_of", Value(report.as_of).display()},
              {"only", cut(report.selection)},
              {"verdict", cut(report.verdict)}};
    for (const Metric& metric : report.metrics) {
      if (!metric.value.empty() && (most_ > 3 || metric.rank == Metric::Rank::headline))
        json["figures"][metric.key] = with_basis(metric.value, metric).display();
    }
    add_list(json, "findings", report.findings, [&](const Finding& each) {
      return Json{{"severity", id_of(each.severity)},
                  {"rule", each.rule.id},
                  {"subject", cut(each.subject)},
                  {"summary", cut(each.summary)},
                  // A recipe that is cut short could lose what it must leave out.
                  {"action", each.steps.empty() ? cut(each.action) : each.action.text()}};
    });
    add_list(json, "warnings", report.warnings, [&](const Diagnostic& each) { return cut(describe(each)); });
    add_list(json, "open_questions", report.gaps,
             [&](const Gap& each) { return cut(Message(each.question).add(each.how)); });
    add_list(json, "assumptions", report.assumptions, [&](const Message& each) { return cut(each); });
    return json;
  }

  Json of_table(const Table& table, PageQuery query) const {
    query.limit = most_;
    const Page page = page_of(table, query, Audience::program);
    Json json{
        {"id", table.id}, {"title", cut(table.title)}, {"note", cut(table.note)}, {"rows", Json::array()}};
    for (const Row& row : page.table.rows) {
      Json& cells = json["rows"].emplace_back(Json::object());
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (!row[i].empty() && !table.columns[i].for_programs) cells[table.columns[i].key] = cut(row[i]);
      }
    }
    json["more_rows"] = std::max<std::int64_t>(0, page.matches - static_cast<std::int64_t>(query.offset) -
                                                      std::ssize(page.table.rows)) +
                        table.left_out;
    return json;
  }

 private:
  static std::string cut(const Value& value) {
    return shorten(value.display(Audience::program).substr(0, 2000), 400);
  }

  template <class Item, class Describe>
  void add_list(Json& json, const std::string& key, const std::vector<Item>& items,
                Describe describe_item) const {
    for (std::size_t i = 0; i < std::min(items.size(), most_); ++i)
      json[key].push_back(describe_item(items[i]));
    if (items.size() > most_) json["more_" + key] = items.size() - most_;
  }

  std::size_t most_;
};

}  // namespace

std::string digest_of(const Report& report, const std::string& shown, const PageQuery& query) {
  constexpr std::size_t largest = 24 << 10;
  const Table findings = findings_table(report);
  const std::string id = !shown.empty() || report.main_tables.empty() ? shown : report.main_tables.front();
  const Table* const table = id == findings.id ? &findings : report.table(id);
  std::vector<std::string> others{findings.id};
  for (const Table& each : report.tables) others.push_back(each.id);
  if (table == nullptr && !shown.empty())
    throw UsageError(
        {.value = shown, .cause = say("this report has no such table"), .remedy = suggest(shown, others)});
  std::erase(others, id);
  for (std::size_t most = most_digest_rows;; most = most * 2 / 3) {
    // Whoever asks for a table has the findings already.
    Json json = Digester(shown.empty() ? most : std::min<std::size_t>(most, 3)).of_report(report);
    if (table != nullptr) json["table"] = Digester(most).of_table(*table, query);
    json["other_tables"] = others;
    if (std::string text = json_text(json); text.size() <= largest || most == 0) return text;
  }
}

}  // namespace basiscope
