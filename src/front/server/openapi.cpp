#include "server/openapi.hpp"

#include <nlohmann/json.hpp>

#include "session/catalog.hpp"

namespace basiscope {
namespace {

/// All but the commands.
constexpr const char* fixed_openapi = R"({
  "openapi": "3.1.0",
  "info": {"title": "basiscope", "description": "The commands of basiscope, on uploaded files. Within /api/v1, keys and routes are only ever added."},
  "servers": [{"url": "/api/v1"}],
  "security": [{"token": []}],
  "paths": {
    "/openapi.json": {"get": {"summary": "This description"}},
    "/catalog": {"get": {"summary": "The commands, calculators and tables, the upload limit, and the workspace of the command line"}},
    "/config": {
      "get": {"summary": "The web app's config as text, its path, and as problem why it will not be there at the next start, if so"},
      "put": {"summary": "Checks the text, and writes it to the config's file. The catalog has it as kept_config", "requestBody": {"content": {"application/json": {"schema":
        {"type": "object", "properties": {"text": {"type": "string"}, "base": {"type": "string", "description": "The text that was changed. If the config is another by now, the answer is 409"}}}}}}}},
    "/history": {"post": {"summary": "Only if serve was started on a history: adds a workspace's other files to it. The body is a call with the options of history add"}},
    "/workspaces": {"post": {"summary": "Makes a workspace, which is a set of files", "requestBody": {"content": {"application/json": {"schema":
      {"type": "object", "properties": {"sample": {"type": "boolean", "description": "Fill it with the sample system's exports"}}}}}}}},
    "/workspaces/{id}": {
      "get": {"summary": "Its files, and the progress of reading them"},
      "delete": {"summary": "Removes it with its files"}},
    "/workspaces/{id}/files": {
      "parameters": [{"name": "name", "in": "query", "required": true, "schema": {"type": "string"}, "description": "What to call the file; never a path on the server"}],
      "put": {"summary": "Adds or replaces a file", "requestBody": {"content": {"application/octet-stream": {}}}},
      "delete": {"summary": "Removes a file"}},
    "/workspaces/{id}/configs": {"get": {"summary": "The configs among its files, also within archives, each with its name and text. No command uses them by itself"}},
    "/workspaces/{id}/cancel": {"post": {"summary": "Ends the commands that run on it; they answer 409. Closing a connection ends its command too"}}},
  "components": {
    "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "The token in the address that basiscope serve prints"}},
    "responses": {"Refusal": {"description": "400 a wrong call, 401 no token, 403 a foreign Host or Origin, 404, 408, 409 cancelled or changed meanwhile, 411, 413 too large, 415, 422 unusable input, 429, 431",
      "content": {"application/json": {"schema": {"type": "object", "properties": {"error": {"type": "object", "properties":
        {"message": {"type": "string"}, "cause": {"type": "string"}, "remedy": {"type": "string"}, "file": {"type": "string"}, "line": {"type": "integer"}}}}}}}}}}})";

}  // namespace

Json openapi_document() {
  Json document = Json::parse(fixed_openapi);
  document["info"]["version"] = program_version;
  for (const Command& command : commands()) {
    if (!is_offered(command)) continue;
    Json& post = document["paths"]["/commands/" + route_of(command)]["post"];
    post["summary"] = command.summary;
    post["requestBody"]["content"]["application/json"]["schema"] = call_schema(command);
    post["responses"]["200"]["description"] =
        command.makes == Command::Makes::text ? "Plain text" : "What the command line writes in that format";
  }
  for (auto& path : document["paths"].items()) {
    Json& methods = path.value();
    for (const char* method : {"get", "put", "post", "delete"}) {
      if (!methods.contains(method)) continue;
      Json& responses = methods[method]["responses"];
      if (responses.is_null()) responses["200"]["description"] = "JSON";
      responses["4XX"]["$ref"] = "#/components/responses/Refusal";
    }
    if (path.key().find("{id}") != std::string::npos)
      methods["parameters"].push_back(
          {{"name", "id"}, {"in", "path"}, {"required", true}, {"schema", {{"type", "string"}}}});
  }
  return document;
}

}  // namespace basiscope
