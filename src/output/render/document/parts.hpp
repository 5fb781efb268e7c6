#pragma once

#include <set>

#include "render/document/grid.hpp"

namespace basiscope {

/// Turns the texts, tables and charts of a report into blocks.
class PartWriter {
 public:
  explicit PartWriter(const Report& report) : report_(report) {}

  Paragraph& add(const TextStyle& style, const Message& text, const Message& lead = {});
  void add_note(const Message& text);
  /// Nothing if there are none.
  void add_facts(const std::vector<NamedValue>& facts);
  /// Each table and chart is written once, however often it is asked for.
  void add_chart(const Chart& chart);
  void add_table(const Table& whole);

  std::vector<Block> blocks;

 private:
  const Report& report_;
  GridFitter fitter_;
  std::set<const Table*> written_;
};

}  // namespace basiscope
