#include "demo/exports.hpp"

#include "demo/buffer_exports.hpp"
#include "demo/database_exports.hpp"
#include "demo/job_exports.hpp"
#include "demo/spool_exports.hpp"
#include "demo/system_exports.hpp"
#include "demo/volume_exports.hpp"

namespace basiscope {

std::vector<SampleFile> sample_exports(std::uint64_t seed) {
  Random random(seed);
  std::vector<SampleRun> runs = sample_runs(random);
  const std::vector<SampleFile> spool = spool_exports(runs, random);
  std::vector<SampleFile> files = job_exports(runs);
  files.insert(files.end(), spool.begin(), spool.end());
  SampleSheet sizes{{{"TABLE_NAME", "RECORD_COUNT", "DISK_SIZE"}}};
  for (SampleFile& file : volume_exports(random, sizes)) files.push_back(std::move(file));
  for (SampleFile& file : buffer_exports(random, sizes)) files.push_back(std::move(file));
  for (SampleFile& file : database_exports(random, sizes)) files.push_back(std::move(file));
  for (SampleFile& file : system_exports()) files.push_back(std::move(file));
  return files;
}

}  // namespace basiscope
