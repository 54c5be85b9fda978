// Splits a bot's stdout into lines, terminated by "\n", "\r\n" or "\r".
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace turf {

class LineBuffer {
 public:
  void append(std::string_view bytes) {
    pending_ += bytes;
    findLineEnd();
  }
  bool hasLine() const { return lineLength_ < pending_.size(); }
  // The length of the first line, which may still be incomplete.
  size_t getLineLength() const { return lineLength_; }
  void popLine(std::string& line) {
    line.assign(pending_, 0, lineLength_);
    afterCarriageReturn_ = pending_[lineLength_] == '\r';
    pending_.erase(0, lineLength_ + 1);
    lineLength_ = 0;
    findLineEnd();
  }

 private:
  void findLineEnd() {
    if (afterCarriageReturn_ && !pending_.empty()) {
      if (pending_.front() == '\n') pending_.erase(0, 1);
      afterCarriageReturn_ = false;
    }
    while (lineLength_ < pending_.size() && pending_[lineLength_] != '\n' && pending_[lineLength_] != '\r')
      ++lineLength_;
  }

  std::string pending_;
  size_t lineLength_ = 0;
  bool afterCarriageReturn_ = false;
};

}  // namespace turf
