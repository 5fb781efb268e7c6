#include "read/text/profile.hpp"

#include "read/markup/grid.hpp"

namespace basiscope {
namespace {

/// Empty if the line sets no parameter.
std::string_view parameter_name(std::string_view line) {
  const std::string_view name = trim(line.substr(0, line.find('=')));
  const auto fits = [](char c) { return is_letter(c) || is_digit(c) || contains("/_-.$()", {&c, 1}); };
  return contains(line, "=") && std::all_of(name.begin(), name.end(), fits) ? name : "";
}

class ProfileRows final : public RowSource {
 public:
  explicit ProfileRows(std::string text) : text_(std::move(text)) {}
  double progress() const override { return 1; }

 private:
  bool advance() override {
    emit({{1, {"PARAMETER", "VALUE"}}});
    std::int64_t number = 0;
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view line = take_line(rest);
      ++number;
      if (const std::string_view name = parameter_name(line); !name.empty())
        emit({{number, {std::string(name), std::string(trim(line.substr(line.find('=') + 1)))}}});
    }
    return false;
  }

  std::string text_;
};

}  // namespace

bool is_profile(std::string_view head) {
  std::size_t settings = 0;
  std::size_t others = 0;
  bool has_sap_name = false;
  while (!head.empty()) {
    const std::string_view line = trim(take_line(head));
    if (line.empty() || line.starts_with('#')) continue;
    const std::string_view name = parameter_name(line);
    ++(name.empty() ? others : settings);
    has_sap_name = has_sap_name || contains(name, "/") || equals_ignoring_case(name, "SAPSYSTEMNAME");
  }
  // sapcontrol writes three lines above its answer.
  return has_sap_name && others <= 3 + settings / 10 && !(others > 0 && settings == 1 && others != 3);
}

std::unique_ptr<TableReader> open_profile(TextFile text, const ReadOptions& options) {
  const Heading heading{.format = say("profile"), .encoding = text.encoding};
  return open_made_grid(std::make_unique<ProfileRows>(read_text(std::move(text), say("a profile"))), heading,
                        options);
}

}  // namespace basiscope
