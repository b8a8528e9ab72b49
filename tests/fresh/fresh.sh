#!/usr/bin/env bash
# Runs the README's two commands on a clone of HEAD, in a new Debian root where nothing is installed but git.
# Run it as root, from the project's folder: fresh.sh FOLDER [MIRROR]
set -euo pipefail

readonly suite=bookworm
readonly root=$1

make_root() {
  rm -rf --one-file-system "$root"
  mkdir -p "$root"
  debootstrap --variant=minbase --include=git $suite "$root" "$@" >"$root.log"
  # Without these a root could not reach the package servers from behind a company's proxy.
  mkdir -p "$root/usr/local/share"
  [[ ! -d /usr/local/share/ca-certificates ]] || cp -r /usr/local/share/ca-certificates "$root/usr/local/share"
  printf '127.0.0.1 localhost\n' >"$root/etc/hosts"
  # Packages start no services.
  printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
  chmod +x "$root/usr/sbin/policy-rc.d"
  git bundle create --quiet "$root/migoi.bundle" HEAD
}

# The mounts and the processes have namespaces of their own, so they end with the command.
in_root() {
  # shellcheck disable=SC2016  # The inner shell expands them.
  unshare --mount --pid --fork bash -ec '
    mount --rbind /dev "$1/dev"
    mount -t proc proc "$1/proc"
    exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin bash -ec "$2"' - "$root" "$1"
}

make_root "${@:2}"
in_root 'git -c advice.detachedHead=false clone --quiet /migoi.bundle /root/migoi'
for command in './dev demo' './dev test'; do
  SECONDS=0
  in_root "cd /root/migoi && $command"
  echo "== $command passed in a fresh root, in $SECONDS s"
done
rm -rf --one-file-system "$root"
