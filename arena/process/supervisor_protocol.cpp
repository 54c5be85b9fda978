#include "arena/process/supervisor_protocol.hpp"

#include <sys/socket.h>

#include <cstring>

namespace turf {
namespace {

constexpr size_t kMaxDescriptorCount = 3;

struct SocketMessage {
  SocketMessage(const std::byte* data, size_t size) : buffer{const_cast<std::byte*>(data), size} {
    header.msg_iov = &buffer;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }

  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMaxDescriptorCount * sizeof(int))> control{};
  iovec buffer;
  msghdr header{};
};

}  // namespace

bool sendBytes(int socket, std::span<const std::byte> bytes, std::span<const int> descriptors) {
  while (!bytes.empty()) {
    SocketMessage message(bytes.data(), bytes.size());
    message.header.msg_controllen = descriptors.empty() ? 0 : CMSG_SPACE(descriptors.size_bytes());
    if (cmsghdr* control = CMSG_FIRSTHDR(&message.header)) {
      control->cmsg_len = CMSG_LEN(descriptors.size_bytes());
      control->cmsg_level = SOL_SOCKET;
      control->cmsg_type = SCM_RIGHTS;
      std::memcpy(CMSG_DATA(control), descriptors.data(), descriptors.size_bytes());
    }
    const ssize_t byteCount = sendmsg(socket, &message.header, MSG_NOSIGNAL);
    if (byteCount < 0 && errno == EINTR) continue;
    if (byteCount < 0) return false;
    bytes = bytes.subspan(byteCount);
    descriptors = {};
  }
  return true;
}

bool receiveBytes(int socket, std::span<std::byte> bytes, std::vector<FileDescriptor>* descriptors) {
  while (!bytes.empty()) {
    SocketMessage message(bytes.data(), bytes.size());
    const ssize_t byteCount = recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC);
    if (byteCount < 0 && errno == EINTR) continue;
    if (byteCount <= 0) return false;
    bytes = bytes.subspan(byteCount);
    const cmsghdr* control = CMSG_FIRSTHDR(&message.header);
    if (control == nullptr || descriptors == nullptr) continue;
    std::vector<int> received((control->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(received.data(), CMSG_DATA(control), std::span(received).size_bytes());
    for (const int descriptor : received) descriptors->emplace_back(descriptor);
  }
  return true;
}

}  // namespace turf
