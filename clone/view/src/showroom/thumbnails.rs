//! Small pictures of items, cars and arenas. Each is a scene of the thing itself.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Vec3};
use soccar_art::catalogue::Slot;
use soccar_assets::Assets;
use soccar_content::{Coat, Level, Light, Object, Scene, Sky, ToneMapper, View, linear};
use soccar_faults::SeededFault;
use soccar_setup::{Entrant, PaintedItem};
use soccar_ui::{Node, Portrait, Rect};

use super::show_effect;
use crate::director::looking;
use crate::outfit::Outfit;
use crate::stage::{CAR_COLOURS, parked_car};

/// The camera looks down into its dark ground, which is the backdrop.
static STUDIO: LazyLock<Arc<Level>> = LazyLock::new(|| {
    let mut level = Level::default();
    level.sky =
        Sky { zenith: Vec3::splat(0.8), horizon: Vec3::splat(0.8), ground: Vec3::splat(0.004) };
    level.lights = vec![
        Light { direction: Vec3::new(-0.6, -0.4, 0.7), colour: Vec3::splat(1.6) },
        Light { direction: Vec3::new(-0.8, 0.5, -0.2), colour: Vec3::splat(0.7) },
    ];
    level.post.tone_mapper =
        ToneMapper::Blended { a: 0.34, b: 1.2, scale: 0.62, threshold: 0.06, toe: 0.8 };
    level.post.bloom = 0.5;
    level.into()
});

#[derive(Clone, Copy)]
pub struct Thumbnails<'a> {
    pub assets: &'a Assets,
    pub fault: SeededFault,
}

/// A square frame that reaches this far either side of `at`.
fn framing(at: Vec3, reach_uu: f32) -> View {
    const FOV_DEG: f32 = 24.0;
    let half_height = libm::tanf(FOV_DEG.to_radians() / 2.0) * 9.0 / 16.0;
    looking(at + Vec3::new(-0.94, 0.0, 0.34) * reach_uu / half_height, at, FOV_DEG)
}

impl Thumbnails<'_> {
    fn portrait(
        self,
        key: String,
        build: impl Fn(&mut Scene, &Assets) + Send + Sync + 'static,
    ) -> Portrait {
        let assets = self.assets.clone();
        let scene = move || {
            let mut scene = Scene::default();
            scene.level = STUDIO.clone();
            scene.team_colours = CAR_COLOURS.map(linear);
            build(&mut scene, &assets);
            scene
        };
        // One renderer may serve games with and without a fault.
        Portrait { key: format!("{key} {:?}", self.fault), scene: Arc::new(scene) }
    }

    pub fn car(self, car: Entrant) -> Portrait {
        self.car_within(car, 90.0)
    }

    fn car_within(self, car: Entrant, reach_uu: f32) -> Portrait {
        let fault = self.fault;
        self.portrait(
            format!("{:?}", (car.team, car.hitbox, &car.loadout, reach_uu)),
            move |scene, _| {
                let outfit = Outfit::new(&car, fault);
                scene.objects =
                    parked_car(car.hitbox, &outfit, Affine3A::from_rotation_z(-2.35), false);
                scene.view = framing(Vec3::new(-8.0, -8.0, 12.0), reach_uu);
            },
        )
    }

    /// A decal or a finish is shown on the body and in the colours of `own`, and the rest alone.
    pub fn painted(
        self,
        painted @ PaintedItem { slot, item, paint }: PaintedItem,
        own: &Entrant,
    ) -> Portrait {
        let mut car = Entrant::default();
        let fault = self.fault;
        if slot <= Slot::Finish {
            car.team = own.team;
            car.hitbox = own.hitbox;
            car.loadout = own.loadout.clone();
            (car.loadout.items, car.loadout.paints) = Default::default();
        }
        painted.dress(&mut car);
        if slot <= Slot::Finish {
            return if slot == Slot::Body { self.car(car) } else { self.car_within(car, 52.0) };
        }
        self.portrait(slot.content_id(item) + paint.unwrap_or_default(), move |scene, assets| {
            let outfit = Outfit::new(&car, fault);
            let (at, reach_uu, place) = match slot {
                Slot::Wheels => (
                    Vec3::NEG_Z * 2.5,
                    22.0,
                    Affine3A::from_rotation_z(1.1) * Affine3A::from_scale(Vec3::splat(15.0)),
                ),
                Slot::Topper => (Vec3::Z * 5.0, 21.0, Affine3A::from_rotation_z(-2.2)),
                Slot::Antenna => (Vec3::Z * 33.0, 16.0, Affine3A::from_rotation_z(-2.3)),
                Slot::Explosion => (Vec3::ZERO, 150.0, Affine3A::IDENTITY),
                _ => (
                    Vec3::new(0.0, -95.0, -45.0),
                    85.0,
                    Affine3A::from_rotation_x(0.55) * Affine3A::from_rotation_z(1.57),
                ),
            };
            scene.view = framing(at, reach_uu);
            if matches!(slot, Slot::Wheels | Slot::Topper | Slot::Antenna) {
                scene.objects.push(
                    Object::new("", outfit.id(slot), place)
                        .coated(Coat::painted(outfit.get(slot).and_then(|worn| worn.paint))),
                );
            }
            show_effect(scene, assets.pack(), (car.hitbox, &outfit), slot, place, (60, 1.0));
        })
    }

    /// Its picture, or for one that has none, the arena itself. That is made once, and let go.
    pub fn arena(self, id: &str, level: &Level, rect: Rect) -> Node {
        if let Some(picture) = &level.thumbnail {
            return Node::bitmap("", picture.clone(), rect);
        }
        let own = id.to_owned();
        let portrait = self.portrait(format!("arena {id}"), move |scene, assets| {
            scene.level = assets.level(&own).unwrap_or_else(|| assets.pack().levels[&own].clone());
            scene.view =
                looking(Vec3::new(-1500.0, -1200.0, 800.0), Vec3::new(0.0, 5000.0, 900.0), 105.0);
        });
        Node::portrait("", portrait, rect)
    }
}
