#include "read/markup/query_result.hpp"

#include <map>

#include "read/limits.hpp"
#include "read/markup/grid.hpp"
#include "read/markup/xml.hpp"
#include "util/say.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

class QueryResultRows final : public RowSource, private MarkupHandler {
 public:
  explicit QueryResultRows(TextFile file) : xml_(std::move(file), *this) {}

  double progress() const override { return xml_.progress(); }

 private:
  bool advance() override {
    if (xml_.advance()) return true;
    if (line_ > 0) return false;
    throw NotATable(
        {.value = head_["Text"],
         .cause = head_["Code"] == "OK" ? Message(say("the servlet's answer has no data"))
                                        : say("the servlet answered {code}", head_["Code"]),
         .remedy = say("Ask for a component and one of the intervals that it offers, with begin and end.")});
  }

  void start(std::string_view name, const Attributes& /*attributes*/) override {
    // What is nested in an entry, such as measuring points, is not part of the table.
    if (depth_in_entry_ > 0 || name == "Entry") ++depth_in_entry_;
    if (depth_in_entry_ <= 1) text_.clear();
  }

  void text(std::string_view piece) override {
    if (depth_in_entry_ <= 1) text_ += piece;
  }

  void end(std::string_view name) override {
    if (depth_in_entry_ > 0 && --depth_in_entry_ > 0) return;
    if (name == "Entry" || name == "Column") {
      row_.cells.emplace_back(trim(text_));
      limits::check_cell(text_, line_ + 1);
      limits::check_columns(row_.cells.size(), line_ + 1);
    } else if (name == "ColumnNames") {
      columns_ = row_.cells.size();
      end_row({"COMPONENT", "BEGIN_TIME", "END_TIME"});
    } else if (name == "Row") {
      row_.misfit = row_.cells.size() != columns_;
      end_row({head_["Component"], head_["BeginTime"], head_["EndTime"]});
    } else if (line_ == 0) {
      head_[std::string(name)] = trim(text_);
    }
  }

  void end_row(std::initializer_list<std::string> more) {
    row_.cells.insert(row_.cells.end(), more);
    row_.line = ++line_;
    emit(std::exchange(row_, {}));
  }

  XmlReader xml_;
  std::map<std::string, std::string> head_;
  std::string text_;
  GridRow row_;
  std::size_t columns_ = 0;
  std::int64_t line_ = 0;
  int depth_in_entry_ = 0;
};

}  // namespace

bool is_query_result(std::string_view head) {
  return contains(head, "<performancedataqueryresults") || contains(head, "<messagestatisticsqueryresults");
}

std::unique_ptr<TableReader> open_query_result(TextFile text, const ReadOptions& options) {
  const Heading heading{.format = say("servlet XML"), .encoding = text.encoding};
  return open_made_grid(std::make_unique<QueryResultRows>(std::move(text)), heading, options);
}

}  // namespace basiscope
