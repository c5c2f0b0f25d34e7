"""Every block of the campaign layer."""

from phaseline.rules.campaign.battle import AreaBattle
from phaseline.rules.campaign.commitment import Commitment
from phaseline.rules.campaign.defence import Defence
from phaseline.rules.campaign.engineers import Engineers
from phaseline.rules.campaign.fire_plans import FirePlans
from phaseline.rules.campaign.points import ClassPoints, ThroughPoints
from phaseline.rules.campaign.sequence import Campaign
from phaseline.rules.campaign.supply import Resupply
from phaseline.rules.campaign.wrecks import Wrecks

CampaignBlock = (
    AreaBattle
    | Campaign
    | ClassPoints
    | Commitment
    | Defence
    | Engineers
    | FirePlans
    | Resupply
    | ThroughPoints
    | Wrecks
)
