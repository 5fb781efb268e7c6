#include "rules/messages.hpp"

namespace basiscope {

const Rule rules::message_backlog{.id = "message.backlog",
                                  .title = say("Messages are stuck"),
                                  .area = "messages",
                                  .owner = say("Basis, with the owner of the interface"),
                                  .link = {say("Open the interface"), "report/messages?interface={subject}"},
                                  .manual =
                                      "Messages of an interface are not final after `message_backlog_hours` "
                                      "24. Critical with ten held in a queue."};

}  // namespace basiscope
