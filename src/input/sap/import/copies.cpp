#include "sap/import/copies.hpp"

#include "sap/import/plain_rows.hpp"

namespace basiscope {

std::vector<Diagnostic> find_copies(const Snapshot& data, const std::vector<TableSource>& sources,
                                    const ImportOptions& options) {
  std::map<std::pair<TableId, std::int64_t>, std::vector<const InputFile*>> of_one_size;
  for (const InputFile& input : data.inputs) {
    if (input.claim.proof != Coverage::Proof::source)
      of_one_size[{input.table, input.tally.used}].push_back(&input);
  }
  std::map<std::string_view, const TableSource*> by_name;
  for (const TableSource& source : sources) by_name.emplace(source.name, &source);

  std::vector<Diagnostic> copies;
  for (auto& [size, files] : of_one_size) {
    if (files.size() < 2) continue;
    // The original shows its date, or that it is cut off. Of equals, it is the one with the shorter name.
    const auto rank = [](const InputFile* file) {
      return std::tuple(!file->exported, file->claim.limits.empty(), file->name.size(),
                        std::string_view(file->name));
    };
    std::sort(files.begin(), files.end(),
              [&](const InputFile* a, const InputFile* b) { return rank(a) < rank(b); });
    std::multimap<std::uint64_t, std::pair<const InputFile*, std::vector<std::string>>> originals;
    for (const InputFile* file : files) {
      const TableSource* const source = by_name.at(file->name);
      const PlainRows rows = plain_rows_of(*source, options, false);
      // The same figures may be of another server or day.
      const auto is_original = [&](const auto& each) {
        const auto& [other, titles] = each.second;
        return (!file->exported || file->exported == other->exported) &&
               (rows.titles.empty() || titles.empty() || rows.titles == titles);
      };
      const auto [first, last] = originals.equal_range(rows.digest);
      const auto original = std::find_if(first, last, is_original);
      if (original == last) {
        originals.emplace(rows.digest, std::pair(file, rows.titles));
      } else {
        copies.push_back({.file = file->name,
                          .cause = say("it has the same rows as {file}", original->second.first->name)});
      }
    }
  }
  return copies;
}

}  // namespace basiscope
