#include "history/left_out_tables.hpp"

#include "sap/recognise.hpp"

namespace basiscope {

void store_left_out(const HistoryStore& store, const Entry& entry, const Snapshot& exports) {
  for (const TableId table : exports.left_out)
    store.run("INSERT INTO export (entry, source, file, claim, rows, unjudged) VALUES (?, '', ?, '', 0, 0)",
              entry.id, spec_of(table).name);
}

void load_left_out(const HistoryStore& store, const StoredSystem& system, std::int32_t place,
                   const ImportOptions& options, Snapshot& snapshot) {
  Query query(store,
              R"(WITH kept AS (SELECT place, source, file, claim FROM export JOIN entry ON entry.id = entry
        WHERE system = ?1 AND place BETWEEN 1 AND ?2)
      SELECT file FROM kept AS lacking WHERE source = ''
        AND place = (SELECT max(place) FROM kept WHERE claim LIKE 'proof=source%')
        AND NOT EXISTS (SELECT 1 FROM kept WHERE place > lacking.place AND source = lacking.file))");
  for (query.with(system.id, std::int64_t{place}); query.next();) {
    if (const Result<const TableSpec*> spec = find_spec(query.text(0), options.columns))
      snapshot.left_out.insert((*spec)->id);
  }
}

}  // namespace basiscope
