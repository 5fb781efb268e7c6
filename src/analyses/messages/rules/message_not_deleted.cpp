#include "facts/message_expiry.hpp"
#include "rules/messages.hpp"

namespace basiscope {

const Rule rules::message_not_deleted{.id = "message.not_deleted",
                                      .title = say("Expired messages are not deleted"),
                                      .area = "messages",
                                      .link = {say("Open the plan"), "plan"},
                                      .thresholds = {&message_expiry_days},
                                      .manual =
                                          "Ten final messages, and 1 % of them, are `message_expiry_days` 2 "
                                          "past their expiry. Critical from half of them."};

}  // namespace basiscope
