#pragma once

#include <optional>
#include <vector>

#include "facts/amount.hpp"
#include "facts/facts.hpp"

namespace basiscope {

enum class TemseKind { spool, job_log, other };

struct RequestEntry {
  const SpoolRequest* request = nullptr;
  std::optional<Bytes> size;
  Name job{};
  Name program{};

  Amount volume() const { return {.rows = request->weight, .bytes = size.value_or(Bytes())}; }
};

struct ObjectEntry {
  const TemseObject* object = nullptr;
  TemseKind kind = TemseKind::other;
  /// A spool request or a job refers to it.
  bool referenced = false;
  Name job{};

  Amount volume() const { return {.rows = object->weight, .bytes = object->size}; }
};

/// The spool requests and TemSe objects, joined to each other and to their jobs.
struct SpoolInventory {
  explicit SpoolInventory(const Facts& facts);

  std::vector<RequestEntry> requests;
  std::vector<ObjectEntry> objects;
  /// Whether requests could be joined to TemSe, so that they have sizes.
  bool sized = false;

  Amount of(TemseKind kind) const;
};

}  // namespace basiscope
