#pragma once

#include "buffer/advice/findings.hpp"
#include "buffer/sql/check.hpp"

namespace basiscope {

inline constexpr Phrase basis_and_developers = say("Basis, with the developers");
inline constexpr RuleLink to_table_advice{say("Open the table and its factors"),
                                          "buffering/advice?name={subject}"};

/// What a rule of buffering looks at. Each function that it has adds its findings to the last argument.
struct BufferCheck {
  void (*on_system)(const BufferSystem&, const std::vector<BufferAdvice>&, std::vector<Finding>&) = nullptr;
  void (*on_table)(const BufferAdvice&, const BufferSystem&, std::vector<Finding>&) = nullptr;
  /// It is called only if the buffering of the statement's table is known.
  void (*on_statement)(const JudgedStatement&, std::vector<Finding>&) = nullptr;
};

}  // namespace basiscope
