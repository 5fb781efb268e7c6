#include "odbc/odbc.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

#include <sql.h>
#include <sqlext.h>

#include <array>
#include <atomic>
#include <future>
#include <thread>

#include "odbc/wide_text.hpp"
#include "options/options.hpp"
#include "process/os_process.hpp"
#include "util/text.hpp"

// Calls a function of the ODBC library by its name, with the type that sql.h gives it.
#define BASISCOPE_ODBC(function) reinterpret_cast<decltype(&(function))>(symbol(#function))

namespace basiscope {
namespace {

SQLCHAR* as_odbc(const std::string& text) {
  return reinterpret_cast<SQLCHAR*>(const_cast<char*>(text.c_str()));
}

/// ODBC passes small numbers in place of pointers.
SQLPOINTER as_attribute(std::int64_t number) {
  return reinterpret_cast<SQLPOINTER>(number);  // NOLINT(performance-no-int-to-ptr)
}

static_assert(sizeof(SQLWCHAR) == sizeof(char16_t));

bool is_lost(std::string_view state) {
  return state.starts_with("08") || state.starts_with("57P");
}

Message remedy_for(std::string_view state) {
  if (state.starts_with("IM"))
    return say("Check {dsn} against odbc.ini, and that the database's ODBC driver is installed.",
               options::dsn);
  if (state == "07006" || state == "HY003")
    return say(
        "The driver gives no wide characters. Use the database's Unicode driver, and not its ANSI driver.");
  if (state.starts_with("28")) return say("Check {user} and the password.", options::db_user);
  if (is_lost(state))
    return say(
        "The connection failed or was lost. Check the database, the network, the user and the password, "
        "and run this again.");
  if (state.starts_with("HYT") || state == "57014" || state == "HY008")
    return say("It took longer than {timeout}. Raise that, or leave the table out with {skip}.",
               options::timeout, options::skip);
  return say(
      "Check {dialect} and {schema}, and that the user may SELECT from this table. {skip} leaves it out.",
      options::dialect, options::schema, options::skip);
}

}  // namespace

class OdbcConnection::Session {
 public:
  explicit Session(OdbcLogin login) : login_(std::move(login)) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (connection_ != nullptr) BASISCOPE_ODBC(SQLDisconnect)(connection_);
    if (connection_ != nullptr) BASISCOPE_ODBC(SQLFreeHandle)(SQL_HANDLE_DBC, connection_);
    if (environment_ != nullptr) BASISCOPE_ODBC(SQLFreeHandle)(SQL_HANDLE_ENV, environment_);
  }

  void connect() {
    const auto checked = [&](SQLRETURN code) {
      check(code, SQL_HANDLE_DBC, connection_, say("the database cannot be reached"));
    };
    checked(BASISCOPE_ODBC(SQLAllocHandle)(SQL_HANDLE_ENV, nullptr, &environment_));
    checked(
        BASISCOPE_ODBC(SQLSetEnvAttr)(environment_, SQL_ATTR_ODBC_VERSION, as_attribute(SQL_OV_ODBC3), 0));
    checked(BASISCOPE_ODBC(SQLAllocHandle)(SQL_HANDLE_DBC, environment_, &connection_));
    // A driver may not know these two.
    BASISCOPE_ODBC(SQLSetConnectAttr)
    (connection_, SQL_ATTR_LOGIN_TIMEOUT, as_attribute(std::min(login_.timeout, one_minute)), 0);
    BASISCOPE_ODBC(SQLSetConnectAttr)(connection_, SQL_ATTR_ACCESS_MODE, as_attribute(SQL_MODE_READ_ONLY), 0);
    if (!contains(login_.source, "=")) {
      return checked(BASISCOPE_ODBC(SQLConnect)(connection_, as_odbc(login_.source), SQL_NTS,
                                                as_odbc(login_.user), SQL_NTS, as_odbc(login_.password),
                                                SQL_NTS));
    }
    const std::string text = login_.connection_string();
    checked(BASISCOPE_ODBC(SQLDriverConnect)(connection_, nullptr, as_odbc(text), SQL_NTS, nullptr, 0,
                                             nullptr, SQL_DRIVER_NOPROMPT));
  }

  void select(const CollectStatement& statement, const TakeRow& take) {
    const Message what = say("{table} cannot be read", statement.table);
    SQLHANDLE query = nullptr;
    check(BASISCOPE_ODBC(SQLAllocHandle)(SQL_HANDLE_STMT, connection_, &query), SQL_HANDLE_DBC, connection_,
          what);
    const std::shared_ptr<void> freed(query, [this](SQLHANDLE handle) {
      BASISCOPE_ODBC(SQLFreeHandle)(SQL_HANDLE_STMT, handle);
    });
    const auto checked = [&](SQLRETURN code) { return check(code, SQL_HANDLE_STMT, query, what); };
    BASISCOPE_ODBC(SQLSetStmtAttr)(query, SQL_ATTR_QUERY_TIMEOUT, as_attribute(login_.timeout), 0);
    for (SQLUSMALLINT number = 0; const std::string& value : statement.values)
      checked(BASISCOPE_ODBC(SQLBindParameter)(query, ++number, SQL_PARAM_INPUT, SQL_C_CHAR, SQL_VARCHAR,
                                               std::max<std::size_t>(value.size(), 1), 0, as_odbc(value), 0,
                                               nullptr));
    checked(BASISCOPE_ODBC(SQLExecDirect)(query, as_odbc(statement.sql), SQL_NTS));
    SQLSMALLINT count = 0;
    checked(BASISCOPE_ODBC(SQLNumResultCols)(query, &count));
    const bool wide = login_.dialect->driver.gives_wide_text;
    struct Cell {
      std::array<char16_t, 2048> text;
      SQLLEN bytes;
    };
    constexpr SQLLEN room = sizeof(Cell::text);
    std::vector<Cell> cells(static_cast<std::size_t>(count));
    std::vector<std::string> row;
    for (SQLUSMALLINT number = 1; Cell & cell : cells) {
      std::array<SQLCHAR, 256> name{};
      checked(BASISCOPE_ODBC(SQLDescribeCol)(query, number, name.data(),
                                             static_cast<SQLSMALLINT>(name.size()), nullptr, nullptr, nullptr,
                                             nullptr, nullptr));
      row.emplace_back(reinterpret_cast<const char*>(name.data()));
      checked(BASISCOPE_ODBC(SQLBindCol)(query, number++, wide ? SQL_C_WCHAR : SQL_C_CHAR, cell.text.data(),
                                         room, &cell.bytes));
    }
    const auto fetch = BASISCOPE_ODBC(SQLFetch);
    for (hand_over(take, row); checked(fetch(query)) != SQL_NO_DATA; hand_over(take, row)) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i].bytes >= room || cells[i].bytes == SQL_NO_TOTAL)
          throw StatementFailure(
              {.column = std::to_string(i + 1),
               .cause = say("{table} cannot be read, since a value is longer than any that SAP stores there",
                            statement.table),
               .remedy = say("Check {schema}.", options::schema)});
        const char16_t* const text = cells[i].text.data();
        row[i] = cells[i].bytes == SQL_NULL_DATA
                     ? ""
                     : trim(wide ? utf8_of(text) : reinterpret_cast<const char*>(text));
      }
    }
  }

  /// A driver does not notice a network that has gone silent, so `work` runs on a thread that can be left
  /// behind.
  static void within_timeout(const std::shared_ptr<Session>& session, std::function<void()> work) {
    constexpr std::chrono::seconds grace(5);
    std::packaged_task<void()> task(std::move(work));
    std::future<void> done = task.get_future();
    std::thread thread([session, task = std::move(task)]() mutable { task(); });
    for (std::int64_t rows = -1;
         done.wait_for(std::chrono::seconds(session->login_.timeout) + grace) != std::future_status::ready;) {
      const std::lock_guard lock(session->mutex_);
      if (std::exchange(rows, session->rows_) != session->rows_ && session->rows_ > 0) continue;
      session->given_up_ = true;
      thread.detach();
      throw Failure(
          {.cause = say("the database has not answered for {time}", Value::seconds(session->login_.timeout)),
           .remedy = say("Check the network, or raise {timeout}.", options::timeout)});
    }
    thread.join();
    session->rows_ = 0;
    done.get();
  }

 private:
  void* symbol(const char* function) const {
    if (void* const found = library_.find(function)) return found;
    throw Failure(
        {.cause = say("the ODBC library cannot be loaded"),
         .remedy = say("Install unixODBC and the database's driver, or have a DBA run what {option} writes.",
                       options::print_sql)});
  }

  void hand_over(const TakeRow& take, const std::vector<std::string>& row) {
    const std::lock_guard lock(mutex_);
    if (given_up_) throw Failure({.cause = say("nobody waits for this any more")});
    ++rows_;
    take(row);
  }

  SQLRETURN check(SQLRETURN code, SQLSMALLINT kind, SQLHANDLE handle, const Message& what) {
    if (SQL_SUCCEEDED(code) || code == SQL_NO_DATA) return code;
    std::array<SQLCHAR, 6> state{};
    std::array<SQLCHAR, 1024> words{};
    if (handle != nullptr) BASISCOPE_ODBC(SQLGetDiagRec)
    (kind, handle, 1, state.data(), nullptr, words.data(), static_cast<SQLSMALLINT>(words.size()), nullptr);
    std::string message = login_.masked(reinterpret_cast<const char*>(words.data()));
    std::replace_if(message.begin(), message.end(), is_blank, ' ');
    const std::string_view sql_state = reinterpret_cast<const char*>(state.data());
    Diagnostic fault{.cause = say("{fault} ({state}: {detail})", what, sql_state, trim(message)),
                     .remedy = remedy_for(sql_state)};
    if (sql_state == "42S02" || sql_state == "42P01" || sql_state == "42704")
      throw NoSuchTable(std::move(fault));
    if (kind == SQL_HANDLE_STMT && !is_lost(sql_state)) throw StatementFailure(std::move(fault));
    fault.remedy.add(say("The history is as it was."));
    throw Failure(std::move(fault));
  }

  OdbcLogin login_;
  os::OdbcLibrary library_;
  SQLHANDLE environment_ = nullptr;
  SQLHANDLE connection_ = nullptr;
  std::mutex mutex_;
  std::int64_t rows_ = 0;
  bool given_up_ = false;
};

OdbcConnection::OdbcConnection(const OdbcLogin& login) : session_(std::make_shared<Session>(login)) {
  Session::within_timeout(session_, [session = session_] { session->connect(); });
}

void OdbcConnection::select(const CollectStatement& statement, const TakeRow& take) {
  Session::within_timeout(session_,
                          [session = session_, statement, take] { session->select(statement, take); });
}

}  // namespace basiscope
