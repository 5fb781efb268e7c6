#include "browser/engine.hpp"

#include <clocale>
#include <nlohmann/json.hpp>

#include "options/options.hpp"
#include "session/session.hpp"

namespace basiscope {
namespace {

/// The worker has put a copy of the history at `path`, so the one among the files is no export.
std::string add_to_history(const Session& session, Call call, const std::string& path) {
  std::vector<Source> files = session.state().files;
  std::erase_if(files, [&](const Source& file) { return file.name == path; });
  Session exports;
  exports.set_files(std::move(files));
  call.request.arguments.add(options::history, path);
  return exports.answer(std::move(call));
}

std::string answer_question(const Json& question, BrowserProgress progress) {
  static Session session;
  const std::string kind = question.at("kind");
  if (kind == "catalog") {
    Json catalog = Session::catalog();
    catalog["commands"].push_back(catalog_entry(command_at("history/add")));
    return json_text(catalog);
  }
  if (kind == "files") return json_text(session.description());
  if (kind == "configs") return json_text(session.configs());
  if (kind == "sample") {
    session.add_sample();
  } else if (kind == "remove") {
    session.remove(question.at("name"));
  } else if (kind == "add") {
    Source file = find_files({question.at("path")}).front();
    file.name = question.at("name");
    file.named_directly = false;
    session.add(std::move(file));
  } else {
    Call call = call_of(command_at(question.at("command")), question.at("call"));
    call.request.progress = [=](double share, const std::string& file) { progress(share, file.c_str()); };
    return kind == "history" ? add_to_history(session, std::move(call), question.at("name"))
                             : session.answer(std::move(call));
  }
  return {};
}

/// A page has 4 GB at most, and no text or list in it more than 2 GB.
bool is_lack_of_memory(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
         dynamic_cast<const std::length_error*>(&error) != nullptr;
}

}  // namespace

bool basiscope_ask(const char* question, BrowserWrite write, BrowserProgress progress) try {
  // libarchive gives the names in a zip in the locale's encoding.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  const std::string answer = answer_question(Json::parse(question), progress);
  write(answer.data(), answer.size());
  return true;
} catch (const std::exception& error) {
  const std::string refusal = is_lack_of_memory(error) ? "" : error_text(diagnosis_of(error));
  write(refusal.data(), refusal.size());
  return false;
}

}  // namespace basiscope
