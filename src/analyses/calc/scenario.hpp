#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calc/calculator.hpp"

namespace basiscope {

/// An input that has a value of its own: a common one, or a segment's.
struct Setting {
  std::size_t input = 0;
  std::optional<std::size_t> segment;
  /// Both ends are the same unless it is a range.
  Bounds bounds;
  enum class Source { usual, given, solved, measured };
  Source source = Source::usual;

  bool is_range() const { return bounds.least != bounds.most; }
};

/// A calculator and values for its inputs. Segments are parts of the volume with inputs of their own; what
/// they do not set, they take from the common ones.
class Scenario {
 public:
  /// With more, a formula could pass Excel's 8,192 characters.
  static constexpr std::size_t most_segments = 50;

  explicit Scenario(const Calculator& calculator);

  const Calculator& calculator() const { return *calculator_; }
  /// The common ones come first, in the order of the inputs.
  const std::vector<Setting>& settings() const { return settings_; }
  const std::vector<std::string>& segments() const { return segments_; }

  /// `key` is "payload" or "orders.payload". The first mention of a segment adds it. Returns the setting.
  Result<std::size_t> set(std::string_view key, std::string_view value,
                          Setting::Source source = Setting::Source::given);
  /// Whether the segments have what they need, once all is set.
  Result<void> check() const;

  /// The setting for a key, to be varied. A segment that inherits the input gets a setting of its own.
  Result<std::size_t> find(std::string_view key);

  /// The setting that holds for a segment. Nothing if it is a volume that the segment does not have.
  std::optional<std::size_t> setting_for(std::size_t segment, std::size_t input) const;
  /// False for a common setting that no segment takes.
  bool is_in_use(std::size_t setting) const;

  const CalcInput& input_of(std::size_t setting) const {
    return calculator_->inputs[settings_[setting].input];
  }
  /// "orders.payload", and "Average payload (orders)".
  std::string key_of(std::size_t setting) const;
  Message label_of(std::size_t setting) const;

  /// Empty if it has no name.
  Message title() const;

  /// One value per setting: of a range, its middle.
  std::vector<double> values() const;
  void fix(std::size_t setting, double value, Setting::Source source) {
    settings_[setting].bounds = {value, value};
    settings_[setting].source = source;
  }
  void rename_segment(std::size_t segment, std::string to) { segments_[segment] = std::move(to); }

  /// What the user calls it.
  std::string name;
  /// It differs from the saved scenario that has this name.
  bool is_changed = false;
  /// About values that may not mean what the user thinks.
  std::vector<Diagnostic> warnings;

 private:
  Result<std::size_t> place(std::string_view key, bool may_add_segment);

  const Calculator* calculator_;
  std::vector<Setting> settings_;
  std::vector<std::string> segments_;
};

/// Evaluates a scenario again and again, with other values for its settings.
class Evaluator {
 public:
  explicit Evaluator(const Scenario& scenario);

  /// The calculator's variables for the whole. Valid until the next call, as is `of_segment`.
  const std::vector<double>& operator()(const std::vector<double>& values);
  /// With one setting changed.
  const std::vector<double>& with(std::size_t setting, double value);
  const std::vector<double>& of_segment(std::size_t segment) const { return parts_[segment]; }

 private:
  double total(std::size_t variable) const;

  const Calculator& calculator_;
  std::size_t volume_;
  std::vector<double> usual_;
  /// By segment and input.
  std::vector<std::vector<std::optional<std::size_t>>> sources_;
  std::vector<std::vector<double>> parts_;
  std::vector<double> whole_;
};

}  // namespace basiscope
