#pragma once

#include "calc/solve.hpp"

namespace basiscope {

/// What the files in `rules` define beside their rules. A calculator lists the checks that it makes.
namespace checks {
extern const CalcCheck overloaded, too_few_workers, too_few_workers_later, never_clears;
}

/// For a solution of the kind `never`.
Finding no_solution(const Solution& solution, const Scenario& scenario, std::size_t setting,
                    const Target& target);

}  // namespace basiscope
