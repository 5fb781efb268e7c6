#pragma once

#include "read/pump.hpp"
#include "sap/convert/clean_cell.hpp"
#include "sap/import/options.hpp"

namespace basiscope {

/// Any export as a clean table. It reads the file twice: to decide the columns, and to give the rows.
class Conversion {
 public:
  /// Throws `Failure` if the file is no table, is damaged or has ambiguous dates.
  Conversion(TableSource source, const ImportOptions& options);

  const std::vector<ColumnPlan>& columns() const { return columns_; }
  std::int64_t rejected_rows() const { return rejected_; }
  /// Complete after `for_each_row`.
  const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// A cell that is not of its column's type is given as its text, with a warning.
  void for_each_row(const std::function<void(std::vector<CleanCell>&)>& visit);

 private:
  void survey();
  void tell_progress(double share) const;

  TableSource source_;
  const ImportOptions& options_;
  ReadOptions read_;
  std::vector<ColumnPlan> columns_;
  std::vector<Diagnostic> warnings_;
  std::int64_t rows_ = 0;
  std::int64_t rejected_ = 0;
};

}  // namespace basiscope
