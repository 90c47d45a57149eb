#include "driver/cli/disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include "support/map.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#endif

namespace refract {

namespace {

#ifdef _WIN32
constexpr int kBinary = O_BINARY;
int link_status(const char* path, struct stat* status) { return stat(path, status); }
const char* follow_links(Arena& /*arena*/, const char* path) { return path; }
bool replace_file(const char* from, const char* to) {
  return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
#else
constexpr int kBinary = 0;
int link_status(const char* path, struct stat* status) { return lstat(path, status); }
bool replace_file(const char* from, const char* to) { return std::rename(from, to) == 0; }

/// The file that is to be replaced. `/dev/stdout` and its kin stand for an open file, whose name is not ours.
const char* follow_links(Arena& arena, const char* path) {
  if (string_view(path).starts_with("/dev/") || string_view(path).starts_with("/proc/")) return path;
  const char* resolved = realpath(path, arena.array<char>(PATH_MAX).data());
  return resolved ? resolved : path;
}
#endif

bool is_standard_stream(string_view path) { return path == "-"; }

bool read_all(int file, Vec<char>& buffer, size_t& size) {
  constexpr size_t kFirstRead = 4096;
  constexpr size_t kTooLarge = size_t{128} << 20;  // A device may never end.
  struct stat status{};
  // One more, so that the read which finds the end has room.
  const size_t expected =
      fstat(file, &status) == 0 ? min(static_cast<size_t>(status.st_size) + 1, kTooLarge) : 0;
  if (buffer.size() < expected) buffer.resize(expected);
  for (size = 0;;) {
    if (size >= kTooLarge) {
      errno = EFBIG;
      return false;
    }
    if (size == buffer.size()) buffer.resize(max(size * 2, kFirstRead));
    const auto count = ::read(file, buffer.data() + size, buffer.size() - size);
    if (count <= 0) return count == 0;
    size += static_cast<size_t>(count);
  }
}

bool write_all(int file, refract_text text) {
  for (size_t done = 0; done < text.size;) {
    const auto count = ::write(file, text.data + done, text.size - done);
    if (count < 0) return false;
    done += static_cast<size_t>(count);
  }
  return true;
}

bool write_file(const char* path, refract_text text) {
  if (is_standard_stream(path)) return write_all(STDOUT_FILENO, text);
  const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | kBinary, 0666);
  if (file < 0) return false;
  const bool is_written = write_all(file, text);
  return close(file) == 0 && is_written;
}

bool report_write_failure(const char* path, const char* reason = std::strerror(errno)) {
  std::fprintf(stderr, "error: cannot write '%s': %s [cannot-write]\n", path, reason);
  return false;
}

/// Whether it is one of these regular files, by whatever name. Windows has no inode numbers.
bool is_among(const char* path, List<const char*> files) {
  struct stat wanted{};
  if (is_standard_stream(path) || stat(path, &wanted) != 0 || !S_ISREG(wanted.st_mode)) return false;
  for (const char* file : files) {
    struct stat other{};
    const bool is_same = wanted.st_ino == 0 ? std::strcmp(path, file) == 0
                                            : stat(file, &other) == 0 && other.st_ino == wanted.st_ino &&
                                                  other.st_dev == wanted.st_dev;
    if (is_same) return true;
  }
  return false;
}

/// Appends the entry of the folder `path` that is `name` but for case; of several, the first in byte order.
bool append_matching_entry(Arena& arena, Text& path, string_view name) {
  DIR* folder = opendir(path.empty() ? "." : format(arena, "{}{}", path.view(), '\0').data());
  if (!folder) return false;
  string_view match;
  while (const dirent* entry = readdir(folder)) {
    const string_view candidate = entry->d_name;
    if (match == name || !equal_ignoring_case(candidate, name)) continue;
    if (match.empty() || candidate == name || candidate < match) match = arena.copy(candidate);
  }
  closedir(folder);
  path << match;
  return !match.empty();
}

}  // namespace

/// An output that is ready to go. With no `temporary`, it is a device or a pipe, written in place.
struct Disk::Staged {
  const refract_output* output;
  const char* temporary;
  const char* destination;
};

void Disk::serve(refract_job& job) {
  job.file_context = this;
  job.read_file = [](void* disk, const char* path, refract_text* text) {
    return static_cast<Disk*>(disk)->read(path, *text);
  };
  job.correct_case = [](void* disk, const char* path) {
    Disk& self = *static_cast<Disk*>(disk);
    const char* corrected = nullptr;
    self.arena_.try_to([&] { corrected = self.correct_case(path); });
    return corrected;
  };
}

refract_file_status Disk::read(const char* path, refract_text& text) {
  const int file = is_standard_stream(path) ? STDIN_FILENO : open(path, O_RDONLY | kBinary);
  bool is_read = false;
  if (file >= 0 && !arena_.try_to([&] { is_read = read_all(file, buffer_, text.size); })) errno = ENOMEM;
  const int error = errno;
  if (file >= 0 && !is_standard_stream(path)) close(file);
  text.data = buffer_.data();
  if (is_read) return REFRACT_FILE_FOUND;
  if (error == ENOENT || error == ENOTDIR || error == EISDIR) return REFRACT_FILE_MISSING;
  text.data = std::strerror(error);
  text.size = std::strlen(text.data);
  return REFRACT_FILE_UNREADABLE;
}

const char* Disk::correct_case(string_view path) {
  Text corrected(arena_);
  for (;;) {
    const string_view name = path.substr(0, path.find('/'));
    if (!name.empty() && !append_matching_entry(arena_, corrected, name)) return nullptr;
    if (name.size() == path.size()) return (corrected << '\0').view().data();
    corrected << '/';
    path.remove_prefix(name.size() + 1);
  }
}

bool Disk::stage(const refract_output& output, Vec<Staged>& staged) {
  struct stat status{};
  const char* destination = output.path;
  bool exists = !is_standard_stream(destination) && link_status(destination, &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    destination = follow_links(arena_, destination);
    exists = link_status(destination, &status) == 0;
  }
  if (exists && S_ISDIR(status.st_mode)) {
    errno = EISDIR;
    return false;
  }
  if (is_standard_stream(output.path) || (exists && !S_ISREG(status.st_mode))) {
    staged.push({&output, nullptr});
    return true;
  }
  refract_text old{};
  if (exists && static_cast<size_t>(status.st_size) == output.text.size &&
      read(output.path, old) == REFRACT_FILE_FOUND &&
      string_view(old.data, old.size) == string_view(output.text.data, output.text.size)) {
    return true;
  }
  const char* temporary = format(arena_, "{}.{}-{}.tmp{}", destination, getpid(), staged.size(), '\0').data();
  staged.push({&output, temporary, destination});
  return write_file(temporary, output.text);
}

bool Disk::write(List<refract_output> outputs, List<const char*> inputs) {
  Set<string_view> paths(arena_);
  for (const refract_output& output : outputs) {
    if (is_among(output.path, inputs)) return report_write_failure(output.path, "it is an input");
    if (!is_standard_stream(output.path) && !string_view(output.path).starts_with("/dev/") &&
        !paths.add(output.path))
      return report_write_failure(output.path, "two outputs have this name");
  }
  Vec<Staged> staged(arena_);
  bool is_ok = true;
  for (const refract_output& output : outputs) {
    bool is_staged = false;
    if (is_ok && !arena_.try_to([&] { is_staged = stage(output, staged); })) errno = ENOMEM;
    is_ok = is_ok && (is_staged || report_write_failure(output.path));
  }
  for (const auto [output, temporary, destination] : staged) {
    if (!temporary)
      is_ok = is_ok && (write_file(output->path, output->text) || report_write_failure(output->path));
  }
  for (const auto [output, temporary, destination] : staged) {
    if (!temporary) continue;
    is_ok = is_ok && (replace_file(temporary, destination) || report_write_failure(output->path));
    if (!is_ok) unlink(temporary);
  }
  return is_ok;
}

u32 Disk::fingerprint(List<const char*> paths) {
  Arena scratch;
  Disk disk(scratch);
  u32 hash = 0;
  for (const char* path : paths) {
    refract_text text{};
    disk.read(path, text);
    hash = hash_combine(hash, hash_of(string_view(text.data, text.size)));
  }
  return hash;
}

}  // namespace refract
