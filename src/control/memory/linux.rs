//! The limits that Linux puts on a process: `ulimit`, and its cgroup with all those above it.

use std::fs;
use std::path::{Path, PathBuf};

use procfs::ProcessCGroup;
use procfs::process::{Limit, LimitValue, MountInfo, Process};

/// What one version of cgroups calls its files, and the lines of `memory.stat` that the kernel frees on demand.
/// Those leave out tmpfs, whose pages it cannot drop.
struct Names {
    limits: &'static [&'static str],
    usage: &'static str,
    reclaimable: &'static [&'static str],
}

const VERSIONS: [Names; 2] = [
    Names {
        limits: &["memory.limit_in_bytes"],
        usage: "memory.usage_in_bytes",
        reclaimable: &["total_active_file", "total_inactive_file"],
    },
    // Past `memory.high` a process is not killed, but slowed to a crawl.
    Names {
        limits: &["memory.max", "memory.high"],
        usage: "memory.current",
        reclaimable: &["active_file", "inactive_file", "slab_reclaimable"],
    },
];

/// The bytes that the tightest limit still allows, if there is any.
pub(super) fn left_under_limits() -> Option<u64> {
    let process = Process::myself().ok()?;
    let in_cgroups = || left_in_cgroups(&process.cgroups().ok()?.0, &process.mountinfo().ok()?.0);
    left_under_ulimit(&process).into_iter().chain(in_cgroups()).min()
}

/// `ulimit -v` and `ulimit -d`, which count memory that is reserved, whether or not it is used.
fn left_under_ulimit(process: &Process) -> Option<u64> {
    let limits = process.limits().ok()?;
    let left = |limit: Limit, used_kib: &dyn Fn() -> Option<u64>| match limit.soft_limit {
        LimitValue::Value(bytes) => Some(bytes.saturating_sub(used_kib()? << 10)),
        LimitValue::Unlimited => None,
    };
    let address_space = left(limits.max_address_space, &|| process.status().ok()?.vmsize);
    address_space.into_iter().chain(left(limits.max_data_size, &|| process.status().ok()?.vmdata)).min()
}

fn left_in_cgroups(cgroups: &[ProcessCGroup], mounts: &[MountInfo]) -> Option<u64> {
    let pairs = cgroups.iter().flat_map(|cgroup| mounts.iter().map(move |mount| (cgroup, mount)));
    pairs.flat_map(|(cgroup, mount)| folders(cgroup, mount)).filter_map(|folder| left_in_folder(&folder)).min()
}

/// The folders of a cgroup and of those above it, if `mount` shows them and they may limit memory.
fn folders(cgroup: &ProcessCGroup, mount: &MountInfo) -> Vec<PathBuf> {
    let is_its_mount = match mount.fs_type.as_str() {
        "cgroup" => mount.super_options.contains_key("memory") && cgroup.controllers.iter().any(|it| it == "memory"),
        "cgroup2" => cgroup.hierarchy == 0,
        _ => false,
    };
    let below_mount = Path::new(&cgroup.pathname).strip_prefix(&mount.root).ok().filter(|_| is_its_mount);
    below_mount.into_iter().flat_map(Path::ancestors).map(|path| mount.mount_point.join(path)).collect()
}

/// `None` if this cgroup sets no limit. Its usage includes that of every cgroup below it.
fn left_in_folder(folder: &Path) -> Option<u64> {
    let text = |name: &str| fs::read_to_string(folder.join(name)).ok();
    let number = |name: &str| text(name)?.trim().parse::<u64>().ok();
    VERSIONS.iter().find_map(|names| {
        // Version 2 writes "max" for no limit, and version 1 a number near 2 to the 63.
        let limit = names.limits.iter().filter_map(|name| number(name)).min().filter(|&bytes| bytes < 1 << 62)?;
        let statistics = text("memory.stat").unwrap_or_default();
        let lines = statistics.lines().filter_map(|line| line.split_once(' '));
        let reclaimable = lines.filter(|(name, _)| names.reclaimable.contains(name)).flat_map(|it| it.1.parse::<u64>());
        Some(limit.saturating_sub(number(names.usage).unwrap_or(0).saturating_sub(reclaimable.sum())))
    })
}

#[cfg(test)]
mod tests {
    use procfs::{FromBufRead, ProcessCGroups};

    use super::*;

    /// `membership` is as in `/proc/self/cgroup`, and `mount` the root, the type and the options of a mount of `files`.
    fn left(membership: &str, [root, kind, options]: [&str; 3], files: &[(&str, &str)]) -> Option<u64> {
        let top = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let file = top.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        let mount = format!("40 36 0:36 {root} {} rw - {kind} cgroup {options}", top.path().display());
        let cgroups = ProcessCGroups::from_buf_read(membership.as_bytes()).unwrap();
        left_in_cgroups(&cgroups.0, &[MountInfo::from_line(&mount).unwrap()])
    }

    const UNIFIED: [&str; 3] = ["/", "cgroup2", "rw"];

    #[test]
    fn a_parent_that_siblings_and_tmpfs_fill_leaves_little() {
        let files = [
            ("job/memory.max", "1000\n"),
            ("job/memory.current", "900\n"),
            ("job/memory.stat", "anon 300\nfile 600\nshmem 450\nactive_file 100\ninactive_file 50\n"),
            ("job/step/memory.max", "800\n"),
            ("job/step/memory.current", "10\n"),
        ];
        assert_eq!(left("0::/job/step\n", UNIFIED, &files), Some(250));
    }

    #[test]
    fn a_leaf_without_the_controller_is_held_to_the_high_mark_above_it() {
        let files = [("job/memory.max", "max\n"), ("job/memory.high", "700\n"), ("job/memory.current", "200\n")];
        assert_eq!(left("0::/job/step/task\n", UNIFIED, &files), Some(500));
        assert_eq!(left("0::/job/step/task\n", UNIFIED, &files[..1]), None);
        assert_eq!(left("0::/other\n", UNIFIED, &files), None);
    }

    #[test]
    fn version_one_is_read_through_a_container_s_mount() {
        let files = [
            ("memory.limit_in_bytes", "1000\n"),
            ("memory.usage_in_bytes", "600\n"),
            ("memory.stat", "inactive_file 1\ntotal_inactive_file 200\n"),
            ("inner/memory.limit_in_bytes", "9223372036854771712\n"),
        ];
        let membership = "5:cpu:/elsewhere\n4:memory:/docker/abc/inner\n";
        assert_eq!(left(membership, ["/docker/abc", "cgroup", "rw,memory"], &files), Some(600));
        assert_eq!(left(membership, ["/docker/abc", "cgroup", "rw,cpu"], &files), None);
    }
}
