#pragma once

#include <map>

#include "support/commands.hpp"

/// A small system that lives through March 2026, for the tests of the laws that hold for every input. The
/// functions that choose something draw from RapidCheck, and so need a running property.
namespace basiscope::test {

/// The rows of one table, as SE16 would show them.
struct RawTable {
  using Row = std::map<std::string, std::string>;

  std::string name;
  Texts columns;
  std::vector<Row> rows;

  std::string csv() const;
  /// As GROUP BY gives it, without the key and the time of day.
  RawTable counted() const;
};

/// Its 24 jobs of three users and two clients are kept for ten days. Some runs are cancelled or missed, some
/// housekeeping is missing, and some spool data has lost its request. Its IDocs are never archived.
class GeneratedSystem {
 public:
  GeneratedSystem();
  explicit GeneratedSystem(unsigned seed) : seed_(seed) {}

  /// TBTCO, TBTCP, TSP01, TST01 and EDIDC at 08:00 on that day, from the 12th to the 28th.
  std::vector<RawTable> tables_on(int day) const;

 private:
  unsigned seed_;
};

Files files_of(const std::vector<RawTable>& tables);

/// Each of those tables takes 1 GB.
std::pair<std::string, std::string> size_list(const std::vector<RawTable>& whole, bool with_rows);

/// What SE16 or SM37 give for one condition: a name, type, user, client, status, dates or a hit limit. It may
/// also lack the column of that condition. `how` is told what was chosen.
RawTable some_selection(const RawTable& whole, std::string& how);

int some_number(int least, int most);

template <class Value>
void shuffle(std::vector<Value>& values) {
  for (std::size_t i = 1; i < values.size(); ++i)
    std::swap(values[i], values[static_cast<std::size_t>(some_number(0, static_cast<int>(i)))]);
}

/// All metrics, the rating and the findings, one to a line.
Texts figures_of(const Report& report);

}  // namespace basiscope::test
