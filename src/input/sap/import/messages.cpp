#include <cmath>

#include "sap/import/header_rows.hpp"
#include "sap/import/shared_values.hpp"
#include "sap/import/tables.hpp"

namespace basiscope {

PumpResult import_message_copies(const Import& in, MessageCopy::Kind kind) {
  const Column step = in["VERSION_NBR"] ? in["VERSION_NBR"] : in["LOG_LOCATION"];
  const Column time = in["TIME_STAMP"];
  const Column text = in["TEXT_KEY"];
  const Column weight = in[count_field];
  const bool keyed = (step || (time && text)) && !weight;
  return import_many(
      in, in.snapshot.message_copies, {"DIRECTION", "VERSION_NBR", "LOG_LOCATION", "TEXT_KEY", count_field},
      [&, side = in["DIRECTION"]](FieldReader& row) {
        std::string detail;
        for (const Column& part : {side, step, text}) detail.append(row.text(part)).append("|");
        return MessageCopy{.detail = hash_text(detail),
                           .step = row.name(step),
                           .weight = row.weight(weight),
                           .kind = kind,
                           .input = in.input};
      },
      [&, id = in["MSG_ID"], size = in["BYTES_LENGTH"]](FieldReader& row, MessageCopy& copy) {
        copy.id = guid_hash(row, id, in);
        copy.detail = keyed ? (copy.detail + hash_text(row.text(time))) | 1U : 0;
        copy.size = {size ? row.sum(size, copy.weight) : -1};
        return true;
      });
}

PumpResult import_traffic(const Import& in) {
  return import_records(
      in, in.snapshot.traffic,
      [&in, component = in["COMPONENT"], interface = in["ACTION_NAME"], sender = in["FROM_SERVICE_NAME"],
       receiver = in["TO_SERVICE_NAME"], begin = in["BEGIN_TIME"], end = in["END_TIME"],
       count = in["MESSAGE_COUNTER"], size = in["AVG_MESSAGE_SIZE"],
       semantics = in["DELIVERY_SEMANTICS"]](FieldReader& row) {
        row.required(count);
        row.required(size);
        const std::int64_t messages = row.small(count);
        return Traffic{row.name(component),
                       row.name(interface),
                       row.name(sender),
                       row.name(receiver),
                       row.timestamp(begin),
                       row.timestamp(end),
                       messages,
                       static_cast<double>(messages) * row.amount(size),
                       in.input,
                       row.code_text(semantics) == "BE"};
      });
}

}  // namespace basiscope
