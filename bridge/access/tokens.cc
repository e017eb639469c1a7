#include "bridge/access/tokens.h"

#include <fcntl.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/status_macros.h"

namespace agora::bridge {
namespace {

namespace fs = std::filesystem;

constexpr char kFolder[] = "tokens";
constexpr size_t kShortestToken = 16;
constexpr size_t kLongestToken = 256;
constexpr size_t kRandomBytes = 20;
// Those of RFC 6750, beside letters and digits.
constexpr absl::string_view kSigns = "-._~+/=";

std::array<unsigned char, SHA256_DIGEST_LENGTH> Digest(absl::string_view text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         digest.data());
  return digest;
}

absl::Status CannotMake(const fs::path& path) {
  return absl::UnavailableError(absl::StrCat(
      path.string(),
      ": cannot make a token: ", std::generic_category().message(errno)));
}

absl::Status MakeUnlessThere(const fs::path& path) {
  std::string random(kRandomBytes, '\0');
  if (getentropy(random.data(), random.size()) != 0) return CannotMake(path);
  const std::string line = absl::BytesToHexString(random) + "\n";

  if (mkdir(path.parent_path().c_str(), S_IRWXU) != 0 && errno != EEXIST) {
    return CannotMake(path);
  }
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                        S_IRUSR | S_IWUSR);
  if (file < 0) return errno == EEXIST ? absl::OkStatus() : CannotMake(path);
  absl::Status status;
  if (write(file, line.data(), line.size()) != std::ssize(line) ||
      fsync(file) != 0) {
    status = CannotMake(path);
    unlink(path.c_str());
  }
  close(file);
  return status;
}

}  // namespace

absl::StatusOr<std::string> ParseToken(absl::string_view text) {
  text = absl::StripAsciiWhitespace(absl::StripPrefix(text, "\xEF\xBB\xBF"));
  const bool fit = std::all_of(text.begin(), text.end(), [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains(kSigns, c);
  });
  if (fit && text.size() >= kShortestToken && text.size() <= kLongestToken) {
    return std::string(text);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("expected a token of ", kShortestToken, " to ",
                   kLongestToken, " ASCII letters, digits or ", kSigns));
}

// Comparing digests hides the length too.
bool SameToken(absl::string_view a, absl::string_view b) {
  return CRYPTO_memcmp(Digest(a).data(), Digest(b).data(),
                       SHA256_DIGEST_LENGTH) == 0;
}

uint64_t NumberFromSecret(absl::string_view secret) {
  const auto digest = Digest(secret);
  uint64_t number = 0;
  for (size_t i = 0; i < sizeof(number); ++i)
    number = (number << 8U) | digest[i];
  return number;
}

bool KeepsTokens(const fs::path& data) {
  std::error_code error;
  // A folder that cannot be looked into must not pass for one without tokens.
  return fs::exists(data / kFolder, error) || error;
}

absl::StatusOr<std::string> KeptToken(const fs::path& data, Right right) {
  const fs::path path = data / kFolder / std::string(NameOf(right));
  RETURN_IF_ERROR(MakeUnlessThere(path));
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  absl::StatusOr<std::string> token = ParseToken(text);
  if (token.ok()) return token;
  return absl::InvalidArgumentError(
      absl::StrCat(path.string(), ": ", token.status().message(),
                   ". Delete the file to get a new one"));
}

}  // namespace agora::bridge
