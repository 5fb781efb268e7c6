#include "history/job_links.hpp"

namespace basiscope {

void store_job_links(const HistoryStore& store, const StoredSystem& system, const Snapshot& exports) {
  Query insert(
      store,
      R"(INSERT INTO job_link VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET after_job = ?4, after_count = ?5
    WHERE (after_job, after_count) <> (?4, ?5))");
  for (const JobLink& link : exports.job_links) {
    const std::string count = link.job.count.text();
    const std::string after_count = link.predecessor.count.text();
    insert
        .with(system.id, exports.names[link.job.name], count, exports.names[link.predecessor.name],
              after_count)
        .next();
  }
}

void load_job_links(const HistoryStore& store, const StoredSystem& system, Snapshot& snapshot) {
  Query query(store, "SELECT job, job_count, after_job, after_count FROM job_link WHERE system = ?");
  const auto key_at = [&](int column) {
    return JobKey{snapshot.names.intern(query.text(column)),
                  JobCount::parse(query.text(column + 1)).value_or(JobCount())};
  };
  std::vector<JobLink> links;
  for (query.with(system.id); query.next();) links.push_back({key_at(0), key_at(2)});
  snapshot.job_links.insert(snapshot.job_links.begin(), links.begin(), links.end());
}

}  // namespace basiscope
