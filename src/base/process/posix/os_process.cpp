#include "process/os_process.hpp"

#include <dlfcn.h>
#include <termios.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <iostream>
#include <thread>

#include "util/interrupt.hpp"

namespace basiscope::os {

std::vector<std::string> prepare_process(int count, char** words) {
  // libarchive gives the names in a zip in the locale's encoding.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "en_US.UTF-8");
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {words + 1, words + count};
}

void on_stop_signal(bool (*handler)()) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int each : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup is obeyed. A shell ignores SIGINT for a job in the background, which `kill -INT` should still
    // end.
    if (std::signal(each, SIG_DFL) == SIG_IGN && each == SIGHUP) {
      std::signal(each, SIG_IGN);
    } else {
      sigaddset(&signals, each);
    }
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, handler] {
    int received = 0;
    while (sigwait(&signals, &received) != 0 || !handler()) {
    }
    // A shell ends its loop only if the signal itself has ended the program.
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(received);
  }).detach();
}

bool has_own_window() {
  return false;
}

std::optional<std::string> ask_for_secret(const std::string& prompt) {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return std::nullopt;
  termios silent = usual;
  silent.c_lflag = (silent.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ECHONL;
  const TemporaryChange no_echo([&] { tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent); },
                                [&] { tcsetattr(STDIN_FILENO, TCSANOW, &usual); });
  std::cerr << prompt << std::flush;
  std::string secret;
  std::getline(std::cin, secret);
  return secret;
}

OdbcLibrary::OdbcLibrary() : handle_(dlopen("libodbc.so.2", RTLD_NOW)) {}

void* OdbcLibrary::find(const char* function) const {
  return handle_ == nullptr ? nullptr : dlsym(handle_, function);
}

}  // namespace basiscope::os
