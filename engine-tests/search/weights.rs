use saltus::checkers::Network;
use saltus::phutball::Model;

#[test]
fn phutball_version_1_opens_and_damage_is_refused() {
    let stored = include_bytes!("../cases/phutball-v1.weights");
    let (weights, mut rewritten) = (Model::read(&stored[..]).unwrap(), Vec::new());
    assert_eq!(weights.checksum(), 0x6aef_68aa);
    weights.write(&mut rewritten).unwrap();
    assert_eq!(Model::read(&rewritten[..]).unwrap(), weights);
    assert!(Model::read(&stored[..stored.len() - 1]).is_err());
    rewritten[200] ^= 1;
    assert!(Model::read(&rewritten[..]).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn checkers_version_1_opens_and_damage_is_refused() {
    let stored = include_bytes!("../cases/checkers-v1.weights");
    let (weights, mut rewritten) = (Network::read(&stored[..]).unwrap(), Vec::new());
    assert_eq!(weights.checksum(), 0x28f8_5a29);
    weights.write(&mut rewritten).unwrap();
    assert_eq!(Network::read(&rewritten[..]).unwrap(), weights);
    assert!(Network::read(&stored[..stored.len() - 1]).is_err());
    rewritten[200] ^= 1;
    assert!(Network::read(&rewritten[..]).unwrap_err().to_string().contains("damaged"));
}
