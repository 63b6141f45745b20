#include "io/checksum.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>
#include <stdexcept>

namespace rocsmith {
namespace {

void require(int status) {
  if (status != 1) throw std::runtime_error("OpenSSL could not compute a SHA-256");
}

}  // namespace

Checksum::Checksum() : state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require(state_ ? EVP_DigestInit_ex(state_.get(), EVP_sha256(), nullptr) : 0);
}

Checksum& Checksum::add(std::string_view bytes) {
  require(EVP_DigestUpdate(state_.get(), bytes.data(), bytes.size()));
  return *this;
}

Checksum& Checksum::add(Values numbers) {
  require(EVP_DigestUpdate(state_.get(), numbers.data(), numbers.size_bytes()));
  return *this;
}

std::string Checksum::hex() {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  require(EVP_DigestFinal_ex(state_.get(), digest.data(), nullptr));
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace rocsmith
