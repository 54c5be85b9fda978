// The messages on the Unix stream socket between turf and a supervisor.
//
// For each subprocess, turf sends a SpawnRequest and gets kSpawned, then kExited if the process exits by
// itself. It then sends a StopRequest and gets kStopped.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "arena/util/file_descriptor.hpp"

namespace turf {

// Carries the three standard streams. It is followed by NUL-terminated strings: the working directory, the
// arguments and the environment.
struct SpawnRequest {
  size_t argumentCount;
  size_t byteCount;
};

struct StopRequest {
  char unusedByte = 0;
};

struct SupervisorReport {
  enum class Kind { kReady, kSpawned, kExited, kStopped };

  Kind kind;
  int value = 0;   // the PID after kSpawned, and si_status after kExited
  int detail = 0;  // errno after kSpawned, and si_code after kExited
};

// Both return false if the peer has closed the socket.
bool sendBytes(int socket, std::span<const std::byte> bytes, std::span<const int> descriptors = {});
bool receiveBytes(int socket, std::span<std::byte> bytes, std::vector<FileDescriptor>* descriptors = nullptr);

template <class Message>
bool sendMessage(int socket, const Message& message, std::span<const int> descriptors = {}) {
  return sendBytes(socket, std::as_bytes(std::span(&message, 1)), descriptors);
}

template <class Message>
bool receiveMessage(int socket, Message& message, std::vector<FileDescriptor>* descriptors = nullptr) {
  return receiveBytes(socket, std::as_writable_bytes(std::span(&message, 1)), descriptors);
}

}  // namespace turf
