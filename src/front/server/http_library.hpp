#pragma once

// Include cpp-httplib only through this file, so that all of it sees one backlog. Its own is 5, and Windows
// keeps that of a socket's first `listen`.
#define CPPHTTPLIB_LISTEN_BACKLOG SOMAXCONN
#include <httplib.h>
