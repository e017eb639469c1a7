// Finds the files that come with the programs: scenarios, the library, scripts
// and the page. Each has the same relative path in a checkout as in an
// installation, which cmake/package.cmake lays out.
//
//   const std::filesystem::path library = ShareFolder() / "library";

#ifndef AGORA_BRIDGE_SHARE_SHARE_FOLDER_H_
#define AGORA_BRIDGE_SHARE_SHARE_FOLDER_H_

#include <filesystem>

namespace agora::bridge {

// PREFIX/share/agora for a program in PREFIX/bin, and CHECKOUT for one in
// CHECKOUT/build.
std::filesystem::path ShareFolder();

// `path`, unless there is nothing there and ShareFolder() has it. So
// `scenarios/agora` can be named from any working directory.
std::filesystem::path OwnOrBundled(const std::filesystem::path& path);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SHARE_SHARE_FOLDER_H_
