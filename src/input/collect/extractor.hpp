#pragma once

#include <string>
#include <vector>

#include "sap/table_family.hpp"

namespace basiscope {

inline constexpr const char* extractor_name = "zbasiscope_extract";

/// The ABAP report that also counts the header tables of these families. Throws `Failure` for a name of a
/// config's family that no SAP table or field can have.
std::string extractor_source(const std::vector<const TableFamily*>& families);

/// The files of an abapGit repository that holds it, by their paths.
std::vector<std::pair<std::string, std::string>> abapgit_files(const std::string& source);

}  // namespace basiscope
