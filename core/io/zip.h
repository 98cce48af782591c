#pragma once

#include <QBuffer>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

class QuaZip;

namespace coppice {

inline bool isZip(std::string_view bytes)
{
    return bytes.starts_with("PK\x03\x04");
}

/// Reads the entries of a zip archive in memory. Damage, and expansion past the limits, give a ReadError.
class ZipReader {
public:
    ZipReader(std::string fileName, std::string bytes);
    ZipReader(const ZipReader &) = delete;
    ZipReader &operator=(const ZipReader &) = delete;
    ~ZipReader();

    const std::string &fileName() const { return m_fileName; }
    bool has(const QString &entry) const;

    /// `read` gets the entry's device and its size. If it reads to the end, the checksum is checked.
    void stream(const QString &entry, const std::function<void(QIODevice &, qint64)> &read) const;

    /// Counts towards the limit for the whole archive. A format whose parts refer to others adds each copy.
    void countUnpacked(std::size_t bytes) const;

    [[noreturn]] void failAsDamaged() const;

private:
    [[noreturn]] void failAsTooLarge() const;

    std::string m_fileName;
    std::string m_bytes;
    QBuffer m_buffer;
    std::unique_ptr<QuaZip> m_zip;
    mutable std::size_t m_unpacked = 0;
};

/// Writes an archive to a device, which stays open. A failure throws WriteFailed.
class ZipWriter {
public:
    explicit ZipWriter(QIODevice &device);
    ZipWriter(const ZipWriter &) = delete;
    ZipWriter &operator=(const ZipWriter &) = delete;
    ~ZipWriter();

    void add(const QString &entry, bool compresses, const std::function<void(QIODevice &)> &write);
    void finish();

private:
    std::unique_ptr<QuaZip> m_zip;
};

} // namespace coppice
