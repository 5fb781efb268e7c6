#include "commands/run/extractor.hpp"

#include "collect/extractor.hpp"
#include "commands/overwriting.hpp"
#include "commands/run/settings_of.hpp"
#include "options/options.hpp"
#include "render/zip.hpp"
#include "util/text.hpp"
#include "util/whole_file.hpp"

namespace basiscope {

Outcome run_extractor(const Request& request) {
  const std::string source = extractor_source(settings_of(request).plan.families());
  if (!request.arguments.has(options::abapgit)) return {source};
  const std::string path = request.arguments.text(options::abapgit);
  if (!lower(path).ends_with(".zip"))
    throw UsageError({.value = path,
                      .cause = say("the package is a zip file"),
                      .remedy = say("End its name in .zip."),
                      .setting = options::abapgit.message()});
  refuse_to_overwrite_data(path);
  write_whole_file(path, zip(abapgit_files(source)));
  return {say("Wrote {file}. In abapGit, make an offline repository and import it.", path).text() + '\n'};
}

}  // namespace basiscope
