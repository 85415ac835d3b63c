#pragma once

#include "support/linux/other_machine.h"

namespace clgauge::test {

/// A port of 127.0.0.1 that nothing else can take, and on which nothing listens unless we start it.
class ReservedPort {
public:
    ReservedPort();
    ~ReservedPort();
    ReservedPort(const ReservedPort&) = delete;
    ReservedPort& operator=(const ReservedPort&) = delete;

    int number() const { return number_; }

private:
    int socket_;
    int number_ = 0;
};

/// A real sshd on loopback, whose logins land in `remote`. The ssh and scp on the PATH of `local` are the
/// system's, with keys and a configuration of their own in which every name leads to that server, except:
///   closed    a port where nothing listens       stranger  a host key that is not known
///   keyless   a key that the server refuses      changed   a host key that is not the known one
class SshServer {
public:
    /// `atLogin` is shell code that runs before each command. Throws where the server does not start.
    explicit SshServer(const QString& atLogin = {});
    ~SshServer();
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;

    /// The server's process for each login so far.
    QList<qint64> sessions() const;

    Sandbox local;
    Sandbox remote;

private:
    void configureClient();

    ReservedPort open_;
    ReservedPort closed_;
    std::unique_ptr<QProcess> daemon_;
};

} // namespace clgauge::test
