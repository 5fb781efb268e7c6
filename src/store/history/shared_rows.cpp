#include "history/shared_rows.hpp"

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "read/bytes/gzip.hpp"

namespace basiscope {
namespace {

std::string inflated(std::string_view bytes) {
  const Stream stream = gunzip(memory_stream(std::make_shared<const std::string>(bytes)));
  std::string text;
  while (append_from(*stream, text, block_size) > 0) continue;
  return text;
}

/// Each with its line end. A quoted cell may have several lines.
std::vector<std::string_view> csv_rows_of(std::string_view text) {
  std::vector<std::string_view> rows;
  bool is_quoted = false;
  for (std::size_t start = 0, i = 0; i < text.size(); ++i) {
    is_quoted = is_quoted != (text[i] == '"');
    if (text[i] != '\n' || is_quoted) continue;
    rows.push_back(text.substr(start, i + 1 - start));
    start = i + 1;
  }
  return rows;
}

}  // namespace

std::string share_rows(const HistoryStore& store, std::int64_t export_id,
                       const std::vector<std::string>& parts) {
  // An export that has more than one row in so many of its own starts a new copy.
  constexpr std::size_t own_share = 3;
  // Those of the last additions, which may each have had a file for each of several clients.
  constexpr std::int64_t copies_to_try = 8;
  std::string text;
  for (const std::string& part : parts) text += inflated(part);
  const std::vector<std::string_view> rows = csv_rows_of(text);
  const auto note = [&](std::int64_t copy, const std::string& taken) {
    store.run("INSERT INTO export_share VALUES (?, ?, ?)", export_id, copy, Query::Blob{gzip(taken)});
  };

  Query copies(store, R"(SELECT id, csv_gz FROM shared_rows WHERE id IN (SELECT copy FROM export_share
      JOIN export ON export.id = export JOIN entry ON entry.id = entry
      WHERE (system, source) = (SELECT system, source FROM export JOIN entry ON entry.id = entry WHERE export.id = ?))
      ORDER BY id DESC LIMIT ?)");
  for (copies.with(export_id, copies_to_try); copies.next();) {
    const std::string copy = inflated(copies.text(1));
    std::unordered_map<std::string_view, std::size_t> places;
    std::string taken;
    for (const std::string_view row : csv_rows_of(copy)) {
      places.emplace(row, taken.size());
      taken += '0';
    }
    std::string own;
    std::size_t own_rows = 0;
    for (const std::string_view row : rows) {
      if (const auto place = places.extract(row)) {
        taken[place.mapped()] = '1';
      } else {
        own += row;
        ++own_rows;
      }
    }
    if (own_rows * own_share > rows.size()) continue;
    note(copies.number(0), taken);
    return gzip(own);
  }
  store.run("INSERT INTO shared_rows (csv_gz) VALUES (?)", Query::Blob{gzip(text)});
  note(store.number("SELECT last_insert_rowid()"), std::string(rows.size(), '1'));
  return gzip("");
}

std::string shared_rows_of(const HistoryStore& store, std::int64_t export_id) {
  Query share(store,
              "SELECT csv_gz, taken_gz FROM export_share JOIN shared_rows ON id = copy WHERE export = ?");
  if (!share.with(export_id).next()) return {};
  const std::string copy = inflated(share.text(0));
  const std::string taken = inflated(share.text(1));
  const std::vector<std::string_view> rows = csv_rows_of(copy);
  std::string text;
  for (std::size_t i = 0; i < std::min(rows.size(), taken.size()); ++i) {
    if (taken[i] == '1') text += rows[i];
  }
  return gzip(std::move(text));
}

void erase_unshared_rows(const HistoryStore& store) {
  store.run_script(R"(DELETE FROM export_share WHERE export NOT IN (SELECT id FROM export);
      DELETE FROM shared_rows WHERE id NOT IN (SELECT copy FROM export_share))");
}

}  // namespace basiscope
