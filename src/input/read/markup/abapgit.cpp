#include "read/markup/abapgit.hpp"

#include <array>
#include <map>

#include "read/markup/grid.hpp"
#include "read/markup/xml.hpp"

namespace basiscope {
namespace {

constexpr std::array<std::string_view, 7> object_columns{"TABNAME",   "TABCLASS",   "CLIDEP",  "TABART",
                                                         "PUFFERUNG", "SCHFELDANZ", "BUFALLOW"};
constexpr std::array<std::string_view, 7> member_columns{"FIELDNAME", "KEYFLAG",   "DATATYPE", "ROLLNAME",
                                                         "INTLEN",    "INDEXNAME", "POSITION"};

class AbapGitRows final : public RowSource, private MarkupHandler {
 public:
  explicit AbapGitRows(TextFile file) : xml_(std::move(file), *this) {}
  double progress() const override { return xml_.progress(); }

 private:
  using Values = std::map<std::string, std::string, std::less<>>;

  bool advance() override {
    if (xml_.advance()) return true;
    if (object_["TABNAME"].empty() || object_["TABCLASS"] == "INTTAB" || object_["TABCLASS"] == "APPEND") {
      throw NotATable({.cause = say("this abapGit file is not that of a database table"),
                       .remedy = say("Give the files that end in .tabl.xml.")});
    }
    GridRow header{{1, {object_columns.begin(), object_columns.end()}}};
    header.cells.insert(header.cells.end(), member_columns.begin(), member_columns.end());
    emit(std::move(header));
    if (members_.empty()) members_.emplace_back();
    for (std::int64_t line = 2; Values & member : members_) {
      GridRow row{{line++}};
      for (const std::string_view column : object_columns) row.cells.push_back(object_[std::string(column)]);
      for (const std::string_view column : member_columns) row.cells.push_back(member[std::string(column)]);
      emit(std::move(row));
    }
    return false;
  }

  static bool is_member(std::string_view element) { return element == "DD03P" || element == "DD17V"; }

  void start(std::string_view name, const Attributes& /*attributes*/) override {
    if (is_member(name)) members_.emplace_back();
    open_.emplace_back(name);
    text_.clear();
  }

  void text(std::string_view piece) override { text_ += piece; }

  void end(std::string_view name) override {
    open_.pop_back();
    if (open_.empty()) return;
    if (open_.back() == "DD02V" || open_.back() == "DD09L") object_[std::string(name)] = trim(text_);
    if (is_member(open_.back())) members_.back()[std::string(name)] = trim(text_);
  }

  XmlReader xml_;
  std::vector<std::string> open_;
  std::string text_;
  Values object_;
  std::vector<Values> members_;
};

}  // namespace

bool is_abapgit(std::string_view head) {
  return contains(head, "<abapgit") || (contains(head, "<asx:abap") && contains(head, "<dd02v>"));
}

std::unique_ptr<TableReader> open_abapgit(TextFile text, const ReadOptions& options) {
  const Heading heading{.format = say("abapGit XML"), .encoding = text.encoding};
  return open_made_grid(std::make_unique<AbapGitRows>(std::move(text)), heading, options);
}

}  // namespace basiscope
