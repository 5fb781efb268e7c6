#pragma once

#include "sap/import/options.hpp"

namespace basiscope {

/// The tables of `find_tables`, with each of those that share a file by itself.
std::vector<TableSource> find_exports(const std::vector<Source>& files, const ImportOptions& options);

/// Which table a file is: by the user's choice, else by its headings. Where those leave a doubt, its first
/// rows decide.
std::optional<Recognition> identify(const TableSource& source, const Heading& heading,
                                    const ImportOptions& options);

bool is_chosen_by_name(const TableChoice& choice, const std::string& name);

}  // namespace basiscope
