#include "process/os_process.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>

#include "util/diagnostic.hpp"
#include "util/os.hpp"
#include "util/windows/wide.hpp"

// It needs windows.h before it.
#include <shellapi.h>

namespace basiscope::os {
namespace {

bool (*must_end)() = nullptr;

BOOL WINAPI handle_console_event(DWORD event) {
  if (must_end()) TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  // When the window closes, the program has only as long as this handler takes.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::vector<std::string> prepare_process(int /*count*/, char** /*words*/) {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // The words of `main` are in a code page.
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(to_utf8(wide[i]));
  LocalFree(wide);
  return words;
}

void on_stop_signal(bool (*handler)()) {
  must_end = handler;
  SetConsoleCtrlHandler(handle_console_event, TRUE);
}

bool has_own_window() {
  std::array<DWORD, 2> processes{};
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0 &&
         GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

std::optional<std::string> ask_for_secret(const std::string& prompt) {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD usual = 0;
  if (GetConsoleMode(input, &usual) == 0) return std::nullopt;
  const TemporaryChange no_echo(
      [&] { SetConsoleMode(input, usual & ~static_cast<DWORD>(ENABLE_ECHO_INPUT)); },
      [&] { SetConsoleMode(input, usual); });
  write_text(stderr, prompt);
  const std::string line = text_from([&](wchar_t* typed, DWORD size) {
    DWORD length = 0;
    ReadConsoleW(input, typed, size - 1, &length, nullptr);
    return length;
  });
  write_text(stderr, "\n");
  return line.substr(0, line.find_first_of("\r\n"));
}

OdbcLibrary::OdbcLibrary() : handle_(LoadLibraryExW(L"odbc32.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32)) {}

void* OdbcLibrary::find(const char* function) const {
  return handle_ == nullptr
             ? nullptr
             : reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), function));
}

}  // namespace basiscope::os
